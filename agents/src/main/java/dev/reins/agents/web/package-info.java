/** Reins's own requests: HTTPS only except on loopback, through the user's proxy, and never without a time limit. */
@NullMarked
package dev.reins.agents.web;

import org.jspecify.annotations.NullMarked;
