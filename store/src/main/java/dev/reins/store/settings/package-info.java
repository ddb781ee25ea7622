/**
 * The settings file. {@code SettingsTreeBuilder} maps every client's spellings to one tree, the readers turn that into {@link
 * dev.reins.store.settings.Settings}, and a {@link dev.reins.store.settings.SettingsDraft} writes changes back where they belong.
 */
@NullMarked
package dev.reins.store.settings;

import org.jspecify.annotations.NullMarked;
