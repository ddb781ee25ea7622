/** The records that the page shows, in which every text is data, their builders, and the patches between two views. */
@NullMarked
package dev.reins.server.view;

import org.jspecify.annotations.NullMarked;
