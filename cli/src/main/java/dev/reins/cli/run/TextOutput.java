package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.sessions.host.OpenSession;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code --format text}: the answer on stdout as it comes. The listener's thread owns it until {@link #finish}. */
final class TextOutput implements RunOutput {
    private final Console console;
    private final NoticeWarnings warnings;
    private final ProgressLines progress;

    /** How much of each message has been dealt with. */
    private final Map<String, Integer> seen = new HashMap<>();

    private volatile int inherited = Integer.MAX_VALUE;
    private boolean inTurn;
    private String lastEntry = "";
    private String lastText = "";

    TextOutput(Console console, Path workspace) {
        this.console = console;
        this.warnings = new NoticeWarnings(console);
        this.progress = new ProgressLines(console::line, workspace, warnings::show);
    }

    @Override
    public List<Subscription> follow(AcpClient client) {
        return List.of(client.on(Event.class, new OwnTurnFilter(this::show)));
    }

    @Override
    public void opened(OpenSession session) {
        inherited = session.inherited();
    }

    private void show(Event event) {
        if (event instanceof Event.TurnEnded ended) {
            warnings.turnEnded(ended.result());
        }
        if (event instanceof Event.MessageChunk chunk && chunk.content() instanceof Content.Text) {
            print(chunk.entryId(), chunk.text());
        } else if (event instanceof Event.ActivityChanged) {
            inTurn = true;
        } else if (event instanceof Event.EntryChanged changed && changed.entry() instanceof Entry.Message message) {
            // What is printed cannot be taken back, so a message that the agent rewrote follows in its new form.
            if (message.role() == Entry.Message.Role.AGENT && seen.remove(message.id()) != null) {
                lastEntry = "";
                print(message.id(), message.text());
            }
        } else if (event instanceof Event.Resync resync) {
            resync.sessions().forEach(this::catchUp);
        } else if (progress.show(event) && console.sharesScreen()) {
            lastText = "";
        }
    }

    private void print(String entryId, String text) {
        seen.merge(entryId, text.length(), Integer::sum);
        if (!inTurn && !text.isBlank()) {
            // Words from before the prompt are no part of the answer.
            console.note(text.strip());
        } else if (inTurn && !text.isEmpty()) {
            console.data(entryId.equals(lastEntry) ? text : Words.paragraphBreak(lastText, text) + text);
            lastEntry = entryId;
            lastText = text;
        }
    }

    /** Prints the part of the answer that was missed while stdout was slow. */
    private void catchUp(SessionState session) {
        boolean afterPrompt = false;
        for (Entry entry : session.entries().stream().skip(inherited).toList()) {
            if (entry instanceof Entry.Message message) {
                afterPrompt = message.role() == Entry.Message.Role.USER ? message.author() == null : afterPrompt;
                inTurn |= afterPrompt;
                if (afterPrompt && message.role() == Entry.Message.Role.AGENT) {
                    String text = message.text();
                    print(message.id(), text.substring(Math.min(text.length(), seen.getOrDefault(message.id(), 0))));
                }
            }
        }
    }

    @Override
    public void finish(RunResult outcome) {
        if (!lastText.isEmpty() && !lastText.endsWith("\n")) {
            console.endLine();
        }
    }
}
