/**
 * The settings file. {@code SettingsTreeBuilder} maps every client's spellings to one tree, {@code SettingsReader} turns that into
 * {@code Settings}, and a {@code SettingsDraft} writes changes back where the file has them.
 */
@NullMarked
package dev.reins.store.settings;

import org.jspecify.annotations.NullMarked;
