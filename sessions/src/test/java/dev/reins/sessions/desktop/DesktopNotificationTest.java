package dev.reins.sessions.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DesktopNotificationTest {
    private static final String TEXT = "-x <b>\" & do shell script";

    @Test
    void theTextIsNeverMarkupOrAFlag() {
        assertThat(DesktopNotification.command(TEXT, "Linux"))
                .endsWith("--", "Reins", "-x &lt;b&gt;\" &amp; do shell script");
    }

    @Test
    void onMacOsItIsAnArgumentOfTheScript() {
        assertThat(DesktopNotification.command(TEXT, "Mac OS X"))
                .endsWith("--", TEXT)
                .filteredOn(word -> word.contains("shell"))
                .hasSize(1);
    }
}
