package dev.reins.cli.agents;

import dev.reins.agents.Download;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import java.util.function.Consumer;

/** Shows the installation of an agent: as a bar on a terminal, and otherwise as one line. One thread tells it. */
public final class DownloadBar implements Consumer<Download> {
    private static final int WIDTH = 20;

    private final Console console;
    private Download.Stage stage = Download.Stage.ENDED;
    private String shown = "";

    public DownloadBar(Console console) {
        this.console = console;
    }

    @Override
    public void accept(Download download) {
        String agent = download.agent() + " " + download.version();
        String line = switch (download.stage()) {
            case WAITING -> "Waiting for another Reins to install " + download.agent();
            case DOWNLOADING -> "Downloading " + agent + (console.canShowStatus() ? "  " + bar(download) : "");
            case UNPACKING -> console.canShowStatus() ? "Unpacking " + agent : "";
            case ENDED -> "";
        };
        if (line.isEmpty()) {
            console.clearStatus();
        } else if (console.canShowStatus() && !line.equals(shown)) {
            console.status(line);
        } else if (!console.canShowStatus() && download.stage() != stage && console.shows(LogLevel.WARNING)) {
            console.note(line);
        }
        stage = download.stage();
        shown = line;
    }

    private static String bar(Download download) {
        if (download.total() <= 0) {
            return size(download.bytes());
        }
        int percent = (int) Math.min(100, download.bytes() * 100 / download.total());
        int filled = percent * WIDTH / 100;
        return "█".repeat(filled) + "░".repeat(WIDTH - filled) + "  " + percent + "% of " + size(download.total());
    }

    private static String size(long bytes) {
        long tenths = (bytes * 10) >> 20;
        return tenths == 0 ? (bytes >> 10) + " KiB" : tenths / 10 + "." + tenths % 10 + " MiB";
    }
}
