package dev.reins.terminal.inspector;

import static dev.reins.terminal.dialog.DialogLayout.hints;

import dev.reins.store.input.UsageException;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.EventLoop;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The inspector's screen. It decides which part has the keys, and which rows each part gets. */
public final class Inspector extends Dialog {
    private static final int TALL = 10;

    private final InspectedLog inspected;
    private final EventLoop loop;
    private final FrameBrowser browser;
    private final InspectorHeader header;
    private final @Nullable ProbeControls controls;

    /** What is to run when it is left, if that leads back to something and not out of Reins. */
    private final @Nullable Runnable back;

    private @Nullable Pager help;
    private Line message = Line.EMPTY;
    private boolean typing;
    private boolean scanning;

    /** One that only looks, as a dialog of something else. {@code back} runs when it is left. */
    public Inspector(InspectedLog inspected, EventLoop loop, Consumer<String> clipboard, Runnable back) {
        this(inspected, loop, clipboard, null, back);
    }

    Inspector(
            InspectedLog inspected,
            EventLoop loop,
            Consumer<String> clipboard,
            @Nullable ProbeControls controls,
            @Nullable Runnable back) {
        this.inspected = inspected;
        this.loop = loop;
        this.browser = new FrameBrowser(inspected, clipboard, this::showMessage);
        this.header = new InspectorHeader(inspected, browser);
        this.controls = controls;
        this.back = back;
        this.typing = controls != null;
    }

    /** Shows a line in place of the hints, until the next key. */
    void showMessage(Line line) {
        message = line;
    }

    /** Whether the last view showed a filter or a search that had not got to the end. */
    boolean isScanning() {
        return scanning;
    }

    @Override
    public boolean isFullScreen() {
        return true;
    }

    @Override
    public void press(Input input) {
        message = Line.EMPTY;
        try {
            dispatch(input);
        } catch (UsageException refused) {
            showMessage(Line.of(InspectorText.visible(refused.getMessage()), Style.WARNING));
        }
        if (isDone() && back != null) {
            back.run();
        }
    }

    private void dispatch(Input input) {
        QueryField query = browser.query();
        if (help != null) {
            help.press(input);
            help = help.isDone() || input.equals(new Input.Chars("?")) ? null : help;
        } else if (query != null) {
            browser.pressInQuery(query, input);
        } else if (controls != null && input.is("ctrl+x")) {
            controls.cancel();
        } else if (controls != null && controls.choose(input)) {
            typing |= !controls.text().isEmpty();
        } else if (controls != null && (typing || input instanceof Input.Paste)) {
            toBox();
            inBox(controls, input);
        } else if (input instanceof Input.Key(String key)) {
            inList(key);
        } else if (input instanceof Input.Chars(String text)) {
            inListEach(text);
        }
    }

    /** Keys that come in one read are one text, and one of them may open something that takes the rest. */
    private void inListEach(String text) {
        for (int at = 0; at < text.length() && !isDone(); at = text.offsetByCodePoints(at, 1)) {
            if (typing || help != null || browser.query() != null) {
                dispatch(new Input.Chars(text.substring(at)));
                return;
            }
            inList(Character.toString(text.codePointAt(at)));
            browser.list().scanSlice();
        }
    }

    private void inBox(ProbeControls box, Input input) {
        switch (box.isSearching() ? "" : input.name()) {
            case "enter" -> submit(box);
            case "esc" -> box.refuse();
            case "ctrl+c" -> {
                if (box.text().isEmpty()) {
                    finish();
                }
                box.clear();
            }
            case "tab", "shift+tab" -> toList();
            case "pageup" -> {
                toList();
                browser.press("pageup");
            }
            default -> {
                if (input.is("up") && box.text().isEmpty()) {
                    toList();
                } else if (input.is("ctrl+d") && box.text().isEmpty()) {
                    finish();
                } else {
                    box.type(input);
                }
            }
        }
    }

    private void submit(ProbeControls box) {
        switch (box.text().strip()) {
            case "/quit", "/exit" -> finish();
            case "/help", "?" -> {
                box.clear();
                help = InspectorHelp.open(true);
            }
            default -> box.submit();
        }
    }

    private void inList(String key) {
        switch (key) {
            case "?" -> help = InspectorHelp.open(controls != null);
            case "ctrl+c", "ctrl+d" -> finish();
            case "tab", "shift+tab", "i" -> toBox();
            case "esc" -> {
                if (!browser.stepBack()) {
                    if (back != null) {
                        finish();
                    }
                    toBox();
                }
            }
            case "q" -> {
                if (browser.isExpanded()) {
                    browser.press(key);
                } else if (controls == null) {
                    finish();
                } else {
                    toBox();
                }
            }
            case "e" -> {
                if (controls != null) {
                    controls.edit(browser.selected());
                    toBox();
                }
            }
            default -> browser.press(key);
        }
    }

    private void toBox() {
        if (controls != null) {
            typing = true;
            browser.followNewest();
        }
    }

    private void toList() {
        typing = false;
        browser.list().hold();
    }

    @Override
    public View view(int width, int height) {
        if (help != null) {
            return help.view(width, height);
        }
        scanning = browser.list().scanSlice();
        if (scanning) {
            loop.postInput(() -> {});
        }
        List<Line> above = new ArrayList<>();
        if (height >= 4) {
            above.addAll(header.rows(width, height >= TALL, controls == null ? null : controls.status()));
        }
        View below = bottom(width, height - above.size() - 1);
        int room = Math.max(1, height - above.size() - below.rows().size());
        above.addAll(browser.view(width, room, !typing));
        return below.between(above, List.of()).clipped(width, height);
    }

    /** What takes the keys has the first claim on the rows. */
    private View bottom(int width, int height) {
        QueryField query = browser.query();
        Line alert = inspected.alert().get();
        List<Line> last = new ArrayList<>();
        if (!alert.isEmpty()) {
            last.add(Line.of(" ").plus(alert));
        }
        if (height >= 5 || !message.isEmpty() || (controls == null && query == null)) {
            last.add(Line.of(" ").plus(message.isEmpty() ? hints(keys(query), width - 1) : message));
        }
        Line omissions = query == null && height >= 6 ? header.omissions() : Line.EMPTY;
        List<Line> first = new ArrayList<>(omissions.unlessEmpty());
        if (query == null && controls != null) {
            int room = Math.max(1, Math.min(Math.max(6, height / 2), height - first.size() - last.size()));
            return controls.view(width, room, typing).between(first, last);
        }
        if (height >= 6) {
            first.addFirst(InspectorText.rule(width));
        }
        return (query == null ? View.of(List.of()) : query.view(width)).between(first, last);
    }

    private List<String> keys(@Nullable QueryField query) {
        if (browser.list().isSeeking()) {
            return List.of("Searching…");
        } else if (query != null) {
            return query.hints();
        } else if (typing) {
            return List.of("Enter sends", "Tab frames", "Ctrl+X cancels", "/help", "Ctrl+C quits");
        }
        String next = browser.isSearching() ? "n N matches" : "/ search";
        if (browser.isExpanded()) {
            return List.of("↑↓ scroll", "←→ frames", next, "p pair", "c copy", "Esc back");
        }
        String leave = controls != null ? "Tab back" : back != null ? "Esc back" : "q quits";
        String edit = controls != null ? "e edit" : "";
        return List.of("Enter expands", next, "f filter", "? help", "p pair", "c copy", edit, "! problem", leave);
    }

    /** It needs the whole window, which the line-by-line mode does not have. */
    @Override
    public List<Line> ask() {
        finish();
        return List.of();
    }
}
