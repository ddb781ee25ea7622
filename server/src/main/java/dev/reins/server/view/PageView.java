package dev.reins.server.view;

import dev.reins.sessions.host.SettingsWatch;
import org.jspecify.annotations.Nullable;

/**
 * All that one window shows. It is the root of the records that the view socket carries.
 *
 * @param guest the one session that a shared link opens; null for the owner
 * @param mistake in the settings file
 */
public record PageView(
        @Nullable String guest,
        SettingsWatch.@Nullable SettingsMistake mistake,
        @Nullable WatchedSession session,
        SidebarView.@Nullable SessionList sidebar) {}
