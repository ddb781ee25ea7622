package dev.reins.terminal;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClientBuilder;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Content;
import dev.reins.diagnostics.frames.UnsavedFrames;
import dev.reins.present.wording.LiveText;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ChatSessions;
import dev.reins.sessions.window.HostLauncher;
import dev.reins.store.history.PromptParts;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.DraftSaver;
import dev.reins.terminal.commands.AgentCommands;
import dev.reins.terminal.commands.BackgroundCommands;
import dev.reins.terminal.commands.ChangeCommands;
import dev.reins.terminal.commands.CommitCommands;
import dev.reins.terminal.commands.DraftCommands;
import dev.reins.terminal.commands.ExportCommands;
import dev.reins.terminal.commands.FrameCommands;
import dev.reins.terminal.commands.OptionCommands;
import dev.reins.terminal.commands.ReviewCommands;
import dev.reins.terminal.commands.RewindCommands;
import dev.reins.terminal.commands.RoomCommands;
import dev.reins.terminal.commands.RuleCommands;
import dev.reins.terminal.commands.SessionCommands;
import dev.reins.terminal.commands.ShareCommands;
import dev.reins.terminal.commands.TaskCommands;
import dev.reins.terminal.commands.ViewCommands;
import dev.reins.terminal.commands.WorktreeCommands;
import dev.reins.terminal.face.BranchWatcher;
import dev.reins.terminal.face.ChatKeys;
import dev.reins.terminal.face.ChatView;
import dev.reins.terminal.face.PlainChat;
import dev.reins.terminal.face.PlainScreen;
import dev.reins.terminal.face.ResumeHints;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.NativeLibrary;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.screen.TerminalScreen;
import dev.reins.terminal.screen.WarmUp;
import dev.reins.terminal.transcript.Transcript;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs one chat in the terminal, from the first frame to the last. */
public final class TerminalChat {
    /** How the user is reached. */
    public enum ChatMode {
        LIVE,
        /** Line by line, from a person. */
        PLAIN,
        /** Line by line, from a pipe or a file. */
        SCRIPT
    }

    /** The first frame and the agent's launch go first. An {@code @} that comes sooner lists the files itself. */
    private static final Duration WARM_UP_DELAY = Duration.ofMillis(300);

    private final Workbench workbench;
    private final SessionRequest request;
    private final SessionHost.ShareMaker sharing;
    /** The session to attach to, if that is live. Otherwise there is a plan, or else no agent. */
    private final @Nullable LiveEntry live;

    private final @Nullable SessionPlan plan;
    private final boolean watches;
    private final UnsavedFrames unsaved;
    private final List<Content> attachments = new ArrayList<>();
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    /** Shows the warnings that come once the screen is closed, such as that the end of a session was not saved. */
    private final Consumer<String> afterExit;

    private String firstPrompt = "";
    private Runnable beforeExit = () -> {};
    private volatile Runnable onWarning = () -> {};
    private volatile IntConsumer onSignal = number -> System.exit(128 + number);

    /**
     * Plans the session, before the terminal is touched.
     *
     * @param watches whether it begins with the list of live sessions, and opens none by itself
     * @throws UsageException if it or the settings are at fault
     */
    public TerminalChat(
            ProcessEnvironment environment, SessionRequest request, SessionHost.ShareMaker sharing, boolean watches) {
        this.workbench = new Workbench(environment.withWarnings(this::warn));
        this.request = request;
        this.afterExit = environment.warnings();
        this.sharing = sharing;
        this.unsaved = new UnsavedFrames(environment.masker());
        Planner planner = new Planner(workbench);
        this.watches = watches;
        this.live = planner.liveSession(request);
        if (live != null
                && !live.sandboxed()
                && (Boolean.TRUE.equals(request.sandbox()) || "auto".equals(request.approve()))) {
            throw new UsageException("The session " + live.label()
                    + " is live, and runs in no sandbox. Stop it first, with `reins stop " + live.label() + "`.");
        }
        this.plan = watches || live != null || planner.lacksAgent(request) ? null : planner.plan(request);
    }

    /** Files for the first prompt. */
    public void attach(List<Path> files) {
        try {
            files.forEach(file -> attachments.add(PromptParts.file(file)));
        } catch (AcpException e) {
            throw new UsageException(e.reason());
        }
    }

    /** A prompt to send as soon as the chat is open; empty for none. */
    public void beginWith(String prompt) {
        firstPrompt = prompt;
    }

    /** From any thread. */
    public void warn(String message) {
        warnings.add(message);
        onWarning.run();
    }

    /** From any thread: the process has been asked to stop. */
    public void signal(int number) {
        onSignal.accept(number);
    }

    /**
     * Gives the exit code.
     *
     * @param launcher starts the host of its sessions; with null they run in this process, and end with it
     * @param recorder adds what is to record each client in this process
     * @throws OtherVersionException before the terminal is touched, if the session is live in a Reins that this cannot attach to
     */
    public int run(
            ChatMode mode,
            InputStream in,
            OutputStream out,
            @Nullable HostLauncher launcher,
            UnaryOperator<AcpClientBuilder> recorder,
            String version)
            throws IOException, InterruptedException {
        Map<String, String> env = workbench.environment().env();
        CompletableFuture<Consumer<Input>> keys = new CompletableFuture<>();
        Path cache = workbench.folders().cache();
        Consumer<Input> inputs = input -> keys.join().accept(input);
        UnaryOperator<AcpClientBuilder> recording =
                builder -> recorder.apply(request.save() ? builder : builder.recorder(unsaved));
        ChatSessions sessions = launcher != null
                ? new ChatSessions(workbench, launcher)
                : new ChatSessions(workbench, recording, sharing);
        SessionController attached = live == null ? null : sessions.attach(live);
        if (mode == ChatMode.LIVE) {
            NativeLibrary.prepare(cache);
        }
        Screen screen = mode == ChatMode.LIVE ? TerminalScreen.open(env, inputs) : new PlainScreen(out, env, cache);
        try (screen;
                Chat chat = new Chat(workbench, request, sessions, screen, mode != ChatMode.LIVE);
                BranchWatcher branches = mode == ChatMode.LIVE ? new BranchWatcher(env, chat.loop()::redraw) : null) {
            if (plan != null) {
                chat.tabs().open(plan);
            } else if (attached != null) {
                chat.tabs().attached(requireNonNull(live), attached);
                warnOfUnusedFlags(attached.status());
            }
            onSignal = number -> chat.loop().postInput(() -> chat.quit(128 + number));
            Runnable draw = screen instanceof PlainScreen plain
                    ? plain(chat, plain, mode, in)
                    : live(chat, keys, requireNonNull(branches), version);
            addCommands(chat);
            begin(chat);
            warmUp(chat, Duration.ofMillis(50), Transcript::warmUp);
            try {
                chat.loop().run(draw);
                beforeExit.run();
                ResumeHints.print(chat);
            } finally {
                // The shell's modes come back at once, though the agents may take a moment to stop.
                screen.close();
            }
            return chat.exitCode(mode == ChatMode.SCRIPT);
        } finally {
            warnings.forEach(afterExit);
        }
    }

    private Runnable live(Chat chat, CompletableFuture<Consumer<Input>> keys, BranchWatcher branches, String version) {
        ChatKeys keyboard = new ChatKeys(chat);
        ChatView view = new ChatView(chat, keyboard, branches, version);
        keys.complete(input -> chat.loop().postInput(() -> keyboard.press(input)));

        chat.loop().after(WARM_UP_DELAY, chat.draft()::files);
        warmUp(chat, WARM_UP_DELAY, WarmUp::stream);
        if (!request.save()) {
            return view::draw;
        }
        DraftSaver drafts = new DraftSaver(chat);
        beforeExit = drafts::save;
        return () -> {
            view.draw();
            drafts.check();
        };
    }

    private void warnOfUnusedFlags(SessionStatus status) {
        if (request.approve() != null && !request.approve().equals(status.approval())) {
            warn("The session is live, and keeps its approval mode, " + status.approval()
                    + ". /permissions changes that.");
        }
        if (!request.options().isEmpty()
                || request.template() != null
                || !request.directories().isEmpty()) {
            warn("The session is live, and keeps its options, template and directories. /config changes an option.");
        }
    }

    private static void warmUp(Chat chat, Duration delay, Runnable work) {
        chat.loop().after(delay, () -> Thread.ofPlatform().daemon().start(work));
    }

    private Runnable plain(Chat chat, PlainScreen screen, ChatMode mode, InputStream in) {
        PlainChat lines = new PlainChat(chat, screen, mode == ChatMode.PLAIN);
        onSignal = number -> chat.loop().postInput(number == 2 ? lines::interrupt : () -> chat.quit(128 + number));
        lines.listen(in);
        return lines::draw;
    }

    private void addCommands(Chat chat) {
        chat.add(new OptionCommands(chat).all());
        chat.add(new RuleCommands(chat).all());
        chat.add(new SessionCommands(chat).all());
        chat.add(new ReviewCommands(chat).all());
        chat.add(new ChangeCommands(chat).all());
        chat.add(new RewindCommands(chat).all());
        chat.add(new CommitCommands(chat).all());
        chat.add(new WorktreeCommands(chat).all());
        chat.add(new DraftCommands(chat).all());
        chat.add(new TaskCommands(chat).all());
        chat.add(new AgentCommands(chat).all());
        chat.add(new ExportCommands(chat).all());
        chat.add(new ViewCommands(chat).all());
        chat.add(new BackgroundCommands(chat).all());
        chat.add(new RoomCommands(chat).all());
        chat.add(new ShareCommands(chat).all());
        chat.add(new FrameCommands(chat, unsaved).all());
    }

    /** Ahead of any key or line that has been typed meanwhile. */
    private void sendFirstPrompt(Chat chat) {
        try {
            chat.draft().sendFirst(firstPrompt);
        } catch (RuntimeException e) {
            chat.failures().promptFailed();
            chat.fail(e);
        }
    }

    /** Hands the chat what came before it, and asks for an agent if there is none. */
    private void begin(Chat chat) {
        onWarning = () -> chat.loop().post(() -> {
            for (String warning = warnings.poll(); warning != null; warning = warnings.poll()) {
                chat.say(Chat.NoteTone.WARNING, warning);
            }
        });
        onWarning.run();
        chat.draft().attachments().addAll(attachments);
        if (watches) {
            new BackgroundCommands(chat).watch(() -> chat.quit(0));
            return;
        } else if (!firstPrompt.isEmpty()) {
            sendFirstPrompt(chat);
        } else if (plan == null && live == null) {
            chat.run("agents");
        }
        chat.job(new LiveRegistry(workbench.folders())::list, all -> {
            String waiting = LiveText.waiting(all.stream()
                    .filter(other -> live == null || !other.key().equals(live.key()))
                    .toList());
            chat.say(Chat.NoteTone.WARNING, waiting.isEmpty() ? "" : waiting + " /ps attaches.");
        });
    }
}
