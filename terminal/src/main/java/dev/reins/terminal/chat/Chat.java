package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Room;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.desktop.SystemBrowser;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ChatSessions;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.screen.EventLoop;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The chat's state and its parts, and the way to print Reins's own messages in it. Its {@link EventLoop} owns it. */
public final class Chat implements AutoCloseable {
    /** The kind of a message of the chat's own. */
    public enum NoteTone {
        QUIET("· ", Style.MUTED, Style.MUTED),
        GOOD("✓ ", Style.GOOD, Style.PLAIN),
        WARNING("! ", Style.WARNING, Style.PLAIN),
        BAD("✗ ", Style.BAD, Style.PLAIN);

        @SuppressWarnings("ImmutableEnumChecker") // Records of values.
        private final Style markStyle;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Style textStyle;

        private final String mark;

        NoteTone(String mark, Style markStyle, Style textStyle) {
            this.mark = mark;
            this.markStyle = markStyle;
            this.textStyle = textStyle;
        }
    }

    private final Workbench workbench;
    private final Screen screen;
    private final boolean plain;
    private final EventLoop loop = new EventLoop(this::fail);
    private final SignInDialogs signIns = new SignInDialogs(this);
    private final DialogStack dialogs = new DialogStack(this);
    private final QuestionPrompts questions = new QuestionPrompts(this);
    private final PromptSender sender = new PromptSender(this);
    private final UserShell shell = new UserShell(this);
    private final FailureReporter failures = new FailureReporter(this);
    private final Map<String, LocalCommand> commands = new LinkedHashMap<>();
    private final ChatSessions sessions;
    private final Tabs tabs;
    private final PromptDraft draft;

    /** What a tab had finished when another took its place. */
    private final List<Line> unprinted = new ArrayList<>();

    private Departure departure = Departure.CLOSE_IF_IDLE;
    private int exitCode;

    /** It closes the {@code sessions} when it is closed. */
    public Chat(Workbench workbench, SessionRequest request, ChatSessions sessions, Screen screen, boolean plain) {
        this.workbench = workbench;
        this.screen = screen;
        this.plain = plain;
        this.sessions = sessions;
        this.tabs = new Tabs(this, request);
        this.draft = new PromptDraft(this);
    }

    public Workbench workbench() {
        return workbench;
    }

    public ChatSessions sessions() {
        return sessions;
    }

    public ProcessEnvironment environment() {
        return workbench.environment();
    }

    public SessionPlan plan(SessionRequest request) {
        return new Planner(workbench).plan(request);
    }

    public Screen screen() {
        return screen;
    }

    public boolean isPlain() {
        return plain;
    }

    public EventLoop loop() {
        return loop;
    }

    public Tabs tabs() {
        return tabs;
    }

    public Tab tab() {
        return tabs.shown();
    }

    public PromptDraft draft() {
        return draft;
    }

    public DialogStack dialogs() {
        return dialogs;
    }

    public QuestionPrompts questions() {
        return questions;
    }

    public PromptSender sender() {
        return sender;
    }

    public UserShell shell() {
        return shell;
    }

    public SignInDialogs signIns() {
        return signIns;
    }

    public FailureReporter failures() {
        return failures;
    }

    Path home() {
        return environment().userHome();
    }

    /** A path as people write it. */
    public String displayPath(Path path) {
        return environment().fromHome(path.toString());
    }

    /** The path that a person has written, which need not exist. */
    public Path resolve(String typed, Path from) {
        return typed.startsWith("~/") ? home().resolve(typed.substring(2)) : from.resolve(typed);
    }

    public void add(List<LocalCommand> more) {
        more.forEach(command -> commands.put(command.name(), command));
    }

    public Map<String, LocalCommand> commands() {
        return Collections.unmodifiableMap(commands);
    }

    /** Any other text that starts with a slash is the agent's. */
    public boolean isCommand(String text) {
        return text.startsWith("/") && commands.containsKey(text.substring(1).split("\\s", 2)[0]);
    }

    /** Runs one of our commands, given without its slash. */
    public void run(String line) {
        String[] words = line.split("\\s+", 2);
        LocalCommand command = requireNonNull(commands.get(words[0]));
        if (words.length == 1 && command.needsArgument()) {
            throw new UsageException("Usage: /" + command.name() + " " + command.usage());
        }
        command.action().accept(words.length > 1 ? words[1].strip() : "");
    }

    /** All the lines that are to be printed. */
    public List<Line> takeFinished() {
        return afterUnprinted(tab().transcript.takeFinished(screen.width()));
    }

    /** The lines that are to be printed now. Of a long backlog, the rest comes with the frames that follow. */
    public List<Line> takeBatch() {
        List<Line> lines = afterUnprinted(tab().transcript.takeBatch(screen.width()));
        if (tab().transcript.isBehind()) {
            loop.postInput(() -> {});
        }
        return lines;
    }

    private List<Line> afterUnprinted(List<Line> more) {
        List<Line> lines = new ArrayList<>(unprinted);
        unprinted.clear();
        lines.addAll(more);
        return lines;
    }

    void leave(Tab tab) {
        int width = screen.width();
        unprinted.addAll(tabs.has(tab) ? tab.transcript.takeBatch(width) : tab.transcript.takeFinished(width));
    }

    /** Says which session follows. It goes ahead of what that has finished in the background. */
    void printHeading(Tab tab) {
        Room room = tab.room();
        String folder = tab.hasLocalWorkspace()
                ? displayPath(tab.workspace())
                : tab.workspace().toString();
        String where = room != null && room.cwd() != null ? room.cwd() : folder;
        String server = tab.plan != null && tab.plan.server() != null ? " · " + tab.plan.server() : "";
        Line line =
                Line.of("◆ ", Style.ACCENT).plus(tab.agentName, Style.STRONG).plus(server + " · " + where, Style.MUTED);
        unprinted.add(Line.EMPTY);
        unprinted.add((tab.used && tab.title != null ? line.plus(" · " + tab.title, Style.MUTED) : line).cut(width()));
        tab.transcript.interrupt();
    }

    /** The cells that a printed row may take. The last column stays free, since some terminals wrap there. */
    public int width() {
        return screen.width() - 1;
    }

    public void print(Tab tab, List<Line> lines) {
        (tabs.has(tab) ? tab : tab()).transcript.note(lines);
    }

    public void note(String text) {
        say(NoteTone.QUIET, text);
    }

    public void note(Tab tab, String text) {
        say(tab, NoteTone.QUIET, text);
    }

    public void success(String text) {
        say(NoteTone.GOOD, text);
    }

    public void success(Tab tab, String text) {
        say(tab, NoteTone.GOOD, text);
    }

    public void say(NoteTone tone, String text) {
        say(tab(), tone, text);
    }

    public void say(Tab tab, NoteTone tone, String text) {
        List<Line> rows = new ArrayList<>();
        for (Line line : lines(text, tone.textStyle)) {
            Line margin = Line.of("  ");
            Line lead = rows.isEmpty() ? Line.of(tone.mark, tone.markStyle) : margin;
            rows.addAll(line.wrap(Math.min(MarkdownStream.MAX_PROSE_CELLS, width()), lead, margin));
        }
        if (!rows.isEmpty()) {
            print(tab, rows);
        }
    }

    /** A text that may hold secrets and an agent's colours, without either. */
    public List<Line> lines(String text, Style style) {
        return Line.all(workbench.masker().text(text).replaceAll("\\e\\[[0-9;]*+m", ""), style);
    }

    public void fail(RuntimeException failure) {
        failures.report(failure);
    }

    void alert(Tab tab, String text) {
        screen.alert(tab.agentName + ": " + text);
    }

    void browse(String url) {
        say(NoteTone.QUIET, "Opening this address in your browser:");
        print(tab(), List.of(Line.of(url)));
        loop.job(() -> SystemBrowser.open(url, environment().env()), () -> {});
    }

    /** Does work beside the loop that has to be done before Reins ends. */
    public void runBeforeExit(Runnable work) {
        await(sessions.inBackground(work), () -> {});
    }

    /** Goes on once a command's future has completed, or tells of its failure. */
    public void await(CompletableFuture<?> command, Runnable then) {
        loop.job(() -> SessionHost.await(command), then);
    }

    /** Does work beside the loop, and goes on with its result on the loop. */
    public <T extends @Nullable Object> void job(Supplier<T> work, Consumer<T> then) {
        loop.job(work, then);
    }

    public void job(Runnable work, Runnable then) {
        loop.job(work, then);
    }

    public void open(Dialog dialog) {
        dialogs.open(dialog, () -> {});
    }

    /** Runs the action if the user agrees. */
    public void confirm(String title, List<Line> body, String yesLabel, Runnable action) {
        open(ChoiceDialog.confirm(title, body, yesLabel, yes -> {
            if (yes) {
                action.run();
            }
        }));
    }

    /** Ends the chat, and says what becomes of its sessions. */
    public void quit(Departure how) {
        departure = how;
        quit(0);
    }

    /** Whether a tab's session goes on once the chat has ended. */
    public boolean leavesRunning(Tab tab) {
        boolean kept = departure == Departure.KEEP || (departure == Departure.CLOSE_IF_IDLE && tab.hasOwnWork());
        return kept && tab.outlivesChat();
    }

    /** Ends the chat. Work that can go on without it does. */
    public void quit(int code) {
        boolean onlyStopping =
                tabs.find(Tab::isStopping) != null && tabs.find(tab -> tab.hasOwnWork() && !tab.isStopping()) == null;
        departure = departure == Departure.CLOSE_IF_IDLE && onlyStopping ? Departure.STOP : departure;
        exitCode = code;
        loop.end();
    }

    /** A {@code script} that ends by itself also shows whether its turns went well. */
    public int exitCode(boolean script) {
        return script && exitCode == 0 ? failures.scriptExitCode() : exitCode;
    }

    /** Stops the agents that are to end, and waits until all is saved. */
    @Override
    public void close() {
        loop.end();
        shell.stop();
        sessions.leaveBy(departure);
        sessions.close();
    }
}
