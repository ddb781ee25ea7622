package dev.reins.terminal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.model.Entry;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Command;
import dev.reins.terminal.dialog.Item;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.workbench.export.Answers;
import dev.reins.workbench.export.Export;
import dev.reins.workbench.history.History;
import dev.reins.workbench.history.SavedSession;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.masking.Masker;
import dev.reins.workbench.session.OpenSession;
import dev.reins.workbench.usage.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Looking at the session and the chat, taking things out of them, and leaving. */
public final class ViewCommands {
    private static final String KEYS = """
            Enter\tSend; during a turn, steer it or queue
            Tab\tComplete; during a turn, queue
            Alt+Enter, Ctrl+J\tNew line (also Shift+Enter, in terminals that tell it apart)
            @\tAttach a file of the workspace
            Up, Down, Ctrl+R\tRecall or search earlier prompts
            Alt+Up\tEdit the latest queued prompt
            Esc\tClose what is open, or stop the turn
            Ctrl+C\tStop the turn, or clear the draft; twice to quit
            Ctrl+D\tQuit, from an empty draft
            Alt+O, Ctrl+V\tOpen a folded paste
            Ctrl+_\tUndo an edit
            """;

    private final Chat chat;

    public ViewCommands(Chat chat) {
        this.chat = chat;
    }

    public List<Command> all() {
        return List.of(
                Command.of(
                                "details",
                                "See the whole session, with inputs, output and diffs",
                                () -> LiveDetails.open(chat))
                        .onKey("ctrl+o"),
                Command.of("copy", "[code]", "Copy the last answer, or its last code block", this::copy)
                        .offering(() -> List.of(new Item<>("code", "code", "Only the last code block", false))),
                Command.of("export", "[FILE]", "Write the session to a .md, .html or .jsonl file", this::export),
                Command.of(
                        "info",
                        "See what the agent can do, and how the session is set up",
                        () -> new Info(chat).show()),
                Command.of("logs", "See the agent's stderr and the last error", this::logs),
                Command.of("commands", "Search these commands and the agent's", () -> Palette.open(chat))
                        .onKey("ctrl+p"),
                Command.of("help", "List the keys and commands", this::help),
                Command.of(
                                "suspend",
                                "Go back to the shell until `fg`",
                                () -> chat.screen().suspend())
                        .onKey("ctrl+z"),
                Command.of("quit", "Stop the agents and leave", () -> chat.quit(0)));
    }

    private void copy(String what) {
        List<Entry> entries = chat.tab().session().state().entries();
        if (!what.isEmpty() && !what.equals("code")) {
            throw new UsageException("Usage: /copy [code]");
        }
        String text = what.isEmpty() ? Answers.last(entries) : Answers.lastCode(entries);
        if (text.isEmpty()) {
            throw new UsageException("There is no " + (what.isEmpty() ? "answer" : "code block") + " to copy yet.");
        }
        chat.screen().copy(text);
        chat.say(
                Chat.Tone.GOOD,
                "Asked the terminal to copy " + text.lines().count()
                        + (text.lines().count() == 1 ? " line." : " lines."));
    }

    private void export(String typed) {
        OpenSession open = chat.tab().open();
        Path workspace = chat.tab().workspace();
        chat.loop()
                .job(
                        () -> {
                            History history = chat.workbench().history();
                            SavedSession saved = history.find(SessionCommands.savedId(open));
                            String name = typed.replaceAll("^(['\"])(.*)\\1$", "$2");
                            name = name.matches("|md|html|jsonl")
                                    ? "session-" + saved.shortId() + "." + (name.isEmpty() ? "md" : name)
                                    : name;
                            Path file = name.startsWith("~/")
                                    ? chat.home().resolve(name.substring(2))
                                    : workspace.resolve(name);
                            Export form = name.matches("(?i).*\\.html?")
                                    ? Export.HTML
                                    : name.matches("(?i).*\\.jsonl") ? Export.JSONL : Export.MD;
                            String document = form.of(
                                    saved, history.read(saved).playback().state());
                            try (OutputStream out =
                                    Channels.newOutputStream(PrivateFiles.open(file, StandardOpenOption.CREATE_NEW))) {
                                out.write(document.getBytes(UTF_8));
                            } catch (IOException e) {
                                throw new UsageException(
                                        "Nothing was exported: " + PrivateFiles.cause(e) + ". Name another file.");
                            }
                            return file;
                        },
                        file -> chat.say(Chat.Tone.GOOD, "Exported to " + chat.place(file)));
    }

    static List<Line> columns(Map<String, String> pairs, int width, Style left, Style right) {
        int column = Math.min(
                width / 2,
                4 + pairs.keySet().stream().mapToInt(Cells::width).max().orElse(0));
        List<Line> rows = new ArrayList<>();
        pairs.forEach((key, value) -> rows.addAll(Line.of(value, right)
                .wrap(width, Line.of("  " + key, left).cut(column - 1).pad(column), Line.EMPTY.pad(column))));
        return rows;
    }

    private void logs() {
        String stderr = chat.tab().stderr();
        Masker masker = chat.workbench().surroundings().masker();
        List<Line> lines = new ArrayList<>(List.of(Line.of("The agent's stderr", Style.STRONG)));
        lines.addAll(Line.all(
                stderr.isEmpty() ? "Nothing." : masker.text(stderr).replaceAll("\\e\\[[0-9;]*+m", ""), Style.PLAIN));
        lines.addAll(List.of(Line.EMPTY, Line.of("The last error", Style.STRONG)));
        lines.addAll(Line.all(chat.lastError().isEmpty() ? "None." : masker.text(chat.lastError()), Style.PLAIN));
        chat.dialogs()
                .open(new Pager(
                        "Logs",
                        width -> lines.stream()
                                .flatMap(line -> line.wrap(width).stream())
                                .toList(),
                        true));
    }

    private void help() {
        Map<String, String> keys = new LinkedHashMap<>();
        KEYS.lines().map(line -> line.split("\t", 2)).forEach(pair -> keys.put(pair[0], pair[1]));
        Map<String, String> commands = new LinkedHashMap<>();
        for (Command command : chat.commands().values()) {
            commands.put(
                    "/" + command.name() + (command.usage().length() > 12 ? " …" : " " + command.usage()),
                    command.summary()
                            + (command.key().isEmpty() || chat.isPlain() ? "" : " (" + command.keyLabel() + ")"));
        }
        int width = chat.screen().width() - 1;
        List<Line> lines = new ArrayList<>(List.of(Line.of("Commands", Style.STRONG)));
        lines.addAll(columns(commands, width, Style.ACCENT, Style.PLAIN));
        if (!chat.isPlain()) {
            lines.addAll(List.of(Line.EMPTY, Line.of("Keys", Style.STRONG)));
            lines.addAll(columns(keys, width, Style.ACCENT, Style.PLAIN));
        }
        chat.print(chat.tab(), lines);
    }
}
