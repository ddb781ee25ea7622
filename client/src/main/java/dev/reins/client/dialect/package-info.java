/** The wire shapes of ACP v1 and v2: writing what the client sends, and reading, with forgiveness, what agents send. */
@NullMarked
package dev.reins.client.dialect;

import org.jspecify.annotations.NullMarked;
