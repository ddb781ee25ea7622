package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;
import static java.util.Objects.requireNonNull;

import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.QrLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The command that opens the shown session to a browser, or to another ACP client. */
public final class ShareCommands {
    private static final String STOP = "stop";

    private final Chat chat;

    /** The tabs whose server is on its way up, each with whether it is still wanted. The loop owns it. */
    private final Map<Tab, Boolean> starting = new HashMap<>();

    public ShareCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        String summary = "Open this session in a browser, by a link and a QR code";
        List<MenuItem<String>> stop = List.of(MenuItem.of(STOP, "End the link"));
        return List.of(command("share", "[stop | ADDRESS --port N]", summary, this::run)
                .completing(typed -> !typed.isEmpty() && STOP.startsWith(typed) ? stop : List.of()));
    }

    private void run(String typed) {
        Tab tab = chat.tab();
        Invitation known = tab.invitation();
        if (typed.equals(STOP)) {
            stop(tab);
        } else if (starting.containsKey(tab)) {
            throw new UsageException("The link is being made. Wait a moment.");
        } else if (known == null) {
            Path cwd = Path.of("").toAbsolutePath();
            start(tab, ShareAddress.parse(typed, name -> chat.resolve(name, cwd)));
        } else if (typed.isEmpty()) {
            show(tab, known);
        } else {
            throw new UsageException("This session is shared already. To share it elsewhere, /share stop first.");
        }
    }

    private void start(Tab tab, ShareAddress address) {
        Share share = tab.session().share();
        tab.invite(null);
        starting.put(tab, true);
        chat.loop().job(() -> share.start(address), invitation -> started(tab, invitation), failure -> {
            starting.remove(tab);
            chat.fail(failure);
        });
    }

    private void started(Tab tab, Invitation invitation) {
        if (!requireNonNull(starting.remove(tab)) && chat.tabs().has(tab)) {
            end(tab);
        } else if (chat.tabs().has(tab)) {
            tab.invite(invitation);
            show(tab, invitation);
        }
    }

    /** Ends the sharing of the session that is shown, or if there is none, that of all the others. */
    private void stop(Tab shown) {
        List<Tab> shared = chat.tabs().all().stream()
                .filter(tab -> tab.invitation() != null || starting.containsKey(tab))
                .toList();
        if (shared.isEmpty()) {
            throw new UsageException("This session is not shared, and nor is any other of this chat.");
        }
        for (Tab tab : shared.contains(shown) ? List.of(shown) : shared) {
            if (starting.replace(tab, false) == null) {
                end(tab);
            }
        }
        if (shared.contains(shown) && shared.size() > 1) {
            chat.note(shown, "Other sessions stay shared. /share stop once more ends their links too.");
        }
    }

    private void end(Tab tab) {
        chat.job(tab.session().share()::stop, () -> {
            tab.invite(null);
            String which = tab.equals(chat.tab()) ? "The session" : "The session \"" + tab.title() + "\"";
            chat.success(which + " is no longer shared, and its link is dead.");
        });
    }

    /** The code and the link come last, so that a short window shows them whole. */
    private void show(Tab tab, Invitation invitation) {
        chat.success(
                tab,
                "Whoever has this link can read this session, prompt it and approve its tools, until /share stop.");
        String where = "";
        if (!invitation.origin().equals(invitation.listening())) {
            where = "Reins listens at " + invitation.listening() + ", where " + invitation.origin() + " has to lead.\n";
        } else if (invitation.local()) {
            where = "It opens on this machine only. For a phone, put an HTTPS proxy in front:"
                    + " /share https://ITS-NAME --port N\n";
        }
        chat.note(tab, where + "An ACP client takes the link's token as REINS_TOKEN:");
        chat.print(tab, List.of(Line.of("  reins --url " + invitation.socket() + " --room " + invitation.room())));
        List<Line> lines = new ArrayList<>();
        if (!chat.isPlain()) {
            List<Line> code = QrLines.of(invitation.link());
            int needed = code.getFirst().width() + 3;
            if (needed <= chat.screen().width()) {
                code.forEach(row -> lines.add(Line.of("  ").plus(row)));
            } else {
                chat.note(tab, "The QR code needs " + needed + " columns. Widen, and /share again.");
            }
        }
        lines.add(Line.of("  " + invitation.link()));
        chat.print(tab, lines);
    }
}
