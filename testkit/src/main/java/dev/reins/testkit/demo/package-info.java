/**
 * An agent with no model, whose canned turns show each thing that a client can display. Start at
 * {@link dev.reins.testkit.demo.DemoAgent}.
 */
@NullMarked
package dev.reins.testkit.demo;

import org.jspecify.annotations.NullMarked;
