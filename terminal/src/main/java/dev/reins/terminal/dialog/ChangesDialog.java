package dev.reins.terminal.dialog;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import dev.reins.terminal.tools.DiffLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dialog with the changed files above the diff of the selected one, and keys to revert it and to keep it. */
public final class ChangesDialog extends Dialog {
    private static final int MAX_FILE_ROWS = 7;

    private final String title;
    private final BiConsumer<FileChange, Consumer<String>> load;
    private final @Nullable BiConsumer<FileChange, Consumer<Changes>> toggleRevert;
    private final Menu<String> menu = new Menu<>();
    private final Map<String, FileChange> files = new HashMap<>();
    private Changes changes;
    private @Nullable String shown;
    private ScrollPane diff = new ScrollPane(_ -> List.of());

    /**
     * The callbacks answer later, on the chat's thread.
     *
     * @param load answers with a file's diff
     * @param toggleRevert reverts a file, or restores one that is reverted, and answers with the changes as they then are;
     *     null if they can only be read
     */
    public ChangesDialog(
            String title,
            Changes changes,
            BiConsumer<FileChange, Consumer<String>> load,
            @Nullable BiConsumer<FileChange, Consumer<Changes>> toggleRevert) {
        this.title = title;
        this.changes = changes;
        this.load = load;
        this.toggleRevert = toggleRevert;
        update(changes);
    }

    private void update(Changes now) {
        changes = now;
        List<FileChange> all =
                Stream.concat(now.files().stream(), now.others().stream()).toList();
        all.forEach(file -> files.put(key(file), file));
        menu.show(all.stream().map(ChangesDialog::item).toList());
        loadSelected();
    }

    /** A file that the agent and somebody else both changed is listed twice. */
    private static String key(FileChange file) {
        return (file.author().isAgent() ? "agent " : "other ") + file.path();
    }

    private static MenuItem<String> item(FileChange file) {
        String mark = file.reverted() ? "↶ " : file.author().isAgent() ? "" : "≠ ";
        return new MenuItem<>(key(file), mark + ChangeText.name(file.path()), ChangeText.describe(file));
    }

    /** Of a file that both changed, only the agent's part can be reverted. */
    private boolean canToggle(@Nullable FileChange file) {
        return file != null && (file.author().isAgent() || !files.containsKey("agent " + file.path()));
    }

    private void loadSelected() {
        FileChange file = files.get(menu.selected());
        if (file != null && !key(file).equals(shown)) {
            shown = key(file);
            diff = new ScrollPane(_ -> List.of());
            load.accept(file, text -> {
                if (key(file).equals(shown)) {
                    diff = new ScrollPane(width -> DiffLines.hunks(text, width));
                }
            });
        }
    }

    private Line heading() {
        String others =
                changes.others().isEmpty() ? "" : " · " + changes.others().size() + " not the agent's (≠)";
        return Line.of(title, Style.STRONG).plus(" · " + ChangeText.size(changes) + others, Style.MUTED);
    }

    @Override
    public View view(int width, int height) {
        List<Line> rows = new ArrayList<>(List.of(heading()));
        List<Line> gap = DialogLayout.gap(height);
        for (String caveat : gap.isEmpty() ? List.<String>of() : ChangeText.caveats(changes)) {
            rows.addAll(DialogLayout.firstRows(Line.of(caveat, Style.WARNING).wrap(width), 2, width));
        }
        rows.addAll(menu.rows(width, Math.clamp(height / 3, 1, MAX_FILE_ROWS)));
        rows.addAll(gap);
        rows.addAll(diff.rows(width, Math.max(0, height - rows.size() - gap.size() - 1)));
        rows.addAll(gap);
        FileChange file = files.get(menu.selected());
        String key = toggleRevert == null || file == null || !canToggle(file)
                ? ""
                : file.reverted() ? "K keep after all" : "R revert";
        rows.add(DialogLayout.hints(List.of(key, files.size() > 1 ? "↑↓ file" : "", "Esc back"), width));
        return View.of(rows).clipped(width, height);
    }

    @Override
    public void press(Input input) {
        FileChange file = files.get(menu.selected());
        String typed = input instanceof Input.Chars(String text) ? text : "";
        if (DialogLayout.isCancel(input) || typed.equals("q")) {
            finish();
        } else if (input.is("up", "down")) {
            menu.press(input);
            loadSelected();
        } else if (toggleRevert != null
                && file != null
                && canToggle(file)
                && typed.equalsIgnoreCase(file.reverted() ? "k" : "r")) {
            toggleRevert.accept(file, this::update);
        } else {
            diff.press(input);
        }
    }

    /** Only the list, after which the dialog is done. */
    @Override
    public List<Line> ask() {
        finish();
        List<Line> lines = new ArrayList<>(List.of(heading()));
        Stream.concat(changes.files().stream(), changes.others().stream())
                .forEach(file -> lines.add(Line.of(ChangeText.name(file.path()) + ": " + ChangeText.describe(file))));
        ChangeText.caveats(changes).forEach(caveat -> lines.add(Line.of(caveat)));
        lines.add(Line.of("/undo PATH reverts one file, and /redo PATH keeps it after all."));
        return lines;
    }
}
