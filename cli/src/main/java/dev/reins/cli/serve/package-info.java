/** The commands that run a hub or reach one: serve, app and connect. */
@NullMarked
package dev.reins.cli.serve;

import org.jspecify.annotations.NullMarked;
