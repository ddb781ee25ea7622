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
        now.files().forEach(file -> files.put(file.path(), file));
        menu.show(now.files().stream().map(ChangesDialog::item).toList());
        loadSelected();
    }

    private static MenuItem<String> item(FileChange file) {
        return new MenuItem<>(
                file.path(), (file.reverted() ? "↶ " : "") + ChangeText.name(file.path()), ChangeText.describe(file));
    }

    private void loadSelected() {
        FileChange file = files.get(menu.selected());
        if (file != null && !file.path().equals(shown)) {
            shown = file.path();
            diff = new ScrollPane(_ -> List.of());
            load.accept(file, text -> {
                if (file.path().equals(shown)) {
                    diff = new ScrollPane(width -> DiffLines.hunks(text, width));
                }
            });
        }
    }

    private Line heading() {
        return Line.of(title, Style.STRONG).plus(" · " + ChangeText.size(changes), Style.MUTED);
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
        String key = toggleRevert == null || file == null ? "" : file.reverted() ? "K keep after all" : "R revert";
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
        } else if (toggleRevert != null && file != null && typed.equalsIgnoreCase(file.reverted() ? "k" : "r")) {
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
        changes.files()
                .forEach(file -> lines.add(Line.of(ChangeText.name(file.path()) + ": " + ChangeText.describe(file))));
        ChangeText.caveats(changes).forEach(caveat -> lines.add(Line.of(caveat)));
        lines.add(Line.of("/undo PATH reverts one file, and /redo PATH keeps it after all."));
        return lines;
    }
}
