/** What Reins's own faces must judge exactly as the client does. It promises no API outside Reins. */
@NullMarked
package dev.reins.client.conventions;

import org.jspecify.annotations.NullMarked;
