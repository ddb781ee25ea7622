/** What Reins's other modules must judge, name or compute exactly as the client does. It promises no API outside Reins. */
@NullMarked
package dev.reins.client.conventions;

import org.jspecify.annotations.NullMarked;
