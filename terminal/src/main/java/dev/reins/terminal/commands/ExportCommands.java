package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Entry;
import dev.reins.client.system.PrivateFiles;
import dev.reins.present.export.Export;
import dev.reins.present.export.LastAnswer;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.dialog.MenuItem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;

/** The commands that copy an answer and export a session. */
public record ExportCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(
                command("copy", "[code]", "Copy the last answer, or its last code block", this::copy)
                        .offering(() -> List.of(MenuItem.of("code", "Only the last code block"))),
                command("export", "[FILE]", "Write the session to a .md, .html or .jsonl file", this::export));
    }

    private void copy(String what) {
        List<Entry> entries = chat.tab().session().state().entries();
        if (!what.isEmpty() && !what.equals("code")) {
            throw new UsageException("Usage: /copy [code]");
        }
        String text = what.isEmpty() ? LastAnswer.last(entries) : LastAnswer.lastCode(entries);
        if (text.isEmpty()) {
            throw new UsageException("There is no " + (what.isEmpty() ? "answer" : "code block") + " to copy yet.");
        }
        chat.screen().copy(text);
        long lines = text.lines().count();
        chat.success("Asked the terminal to copy " + Words.count(lines, "line") + ".");
    }

    private void export(String typed) {
        SessionController session = chat.tab().session();
        Path workspace = chat.tab().workspace();
        String name = typed.replaceAll("^(['\"])(.*)\\1$", "$2");
        Consumer<Path> report = file -> chat.success("Exported to " + chat.displayPath(file));
        chat.job(() -> write(session.saved(), name, workspace), report);
    }

    /** A name that is empty, or only a format, stands for a file that is named after the session. */
    private Path write(SavedSession saved, String given, Path workspace) {
        String extension = given.isEmpty() ? "md" : given;
        String name = extension.matches("md|html|jsonl") ? "session-" + saved.shortId() + "." + extension : given;
        Path file = chat.resolve(name, workspace);
        Export form = name.matches("(?i).*\\.html?")
                ? Export.HTML
                : name.matches("(?i).*\\.jsonl") ? Export.JSONL : Export.MD;
        String document = form.of(saved, IgnoredContent.toExport(saved, chat.workbench()));
        try (OutputStream out = Channels.newOutputStream(PrivateFiles.open(file, StandardOpenOption.CREATE_NEW))) {
            out.write(document.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UsageException("Nothing was exported: " + PrivateFiles.cause(e) + ". Name another file.");
        }
        return file;
    }
}
