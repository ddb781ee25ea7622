package dev.reins.server.view;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.Ledger;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Submission;
import dev.reins.client.model.UsageTotal;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.FailureText;
import dev.reins.present.wording.UsageText;
import dev.reins.server.view.ConversationRow.PlanStep;
import dev.reins.server.view.PageJson.MaskedJson;
import dev.reins.server.view.RowCache.RowWindow;
import dev.reins.server.view.WatchedSession.ConversationPane;
import dev.reins.server.view.WatchedSession.LiveControls;
import dev.reins.server.view.WatchedSession.MissingSession;
import dev.reins.server.view.WatchedSession.OptionControl;
import dev.reins.server.view.WatchedSession.ProblemReport;
import dev.reins.server.view.WatchedSession.QueueItem;
import dev.reins.server.view.WatchedSession.RunningSignIn;
import dev.reins.server.view.WatchedSession.SessionProgress;
import dev.reins.server.view.WatchedSession.ShownPhase;
import dev.reins.server.view.WatchedSession.ShownSession;
import dev.reins.server.view.WatchedSession.SignInMethod;
import dev.reins.server.view.WatchedSession.SignInOffer;
import dev.reins.sessions.host.FollowedJournal.JournalView;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.host.SettingsWatch;
import dev.reins.sessions.share.GuestRights;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.store.history.JournalHeader.TemplateUsed;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedQueue.SavedPrompt;
import dev.reins.store.live.ChangeCounts;
import dev.reins.store.masking.MaskedEntries;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds what one window shows of one session, live or saved. One thread may use it at a time. */
public final class SessionView {
    private static final SessionState EMPTY =
            new SessionState("", null, Activity.IDLE, List.of(), List.of(), List.of(), null, null, Map.of());
    private static final int SILENT_SECONDS = 20;
    private static final int STDERR_CHARS = 4000;

    private final String id;
    private final SessionHost host;
    private final SidebarView sidebar;
    private final SavedSessionIndex index;
    private final boolean owner;
    private final Masker masker;
    private @Nullable RowCache rows;
    /** For a guest. */
    private @Nullable IgnoredContent ignored;

    private Map<String, QuestionCard> cards = Map.of();
    private List<Object> drawnFrom = List.of();
    private @Nullable ConversationPane conversation;
    private @Nullable LiveControls controls;
    private boolean outOfReach;
    private List<QueueItem> queue = List.of();

    public SessionView(String id, SidebarView sidebar, boolean owner) {
        this.id = id;
        this.sidebar = sidebar;
        this.host = sidebar.host();
        this.index = sidebar.index();
        this.owner = owner;
        this.masker = host.workbench().masker();
    }

    public String id() {
        return id;
    }

    /** The arguments are those of {@link RowCache#window}. */
    public WatchedSession draw(@Nullable Integer from, Set<String> opened) {
        SessionController live = sidebar.live().find(id);
        if (live == null && sidebar.live().isOutOfReach(id)) {
            // Its owner may have listed it just now.
            sidebar.live().refresh();
            live = sidebar.live().find(id);
        }
        String savedId = live == null ? id : live.id();
        if (index.item(savedId) == null && savedId.matches("\\p{XDigit}{16}")) {
            // It may have been saved since the index was last refreshed.
            index.refresh();
        }
        IndexEntry item = index.item(savedId);
        if (live == null && item == null) {
            return new MissingSession(id, id, null);
        }
        outOfReach = live == null && sidebar.live().isOutOfReach(id);
        // Read first, so that a change during the drawing is drawn again.
        long revision = live == null ? -1 : live.revision();
        SessionStatus status = SidebarView.statusOf(live);
        SidebarView.ListedSession listed = sidebar.row(status, item);
        SessionController open = status != null && status.wasOpened() ? live : null;
        JournalView reading =
                open != null || item == null ? null : index.follow(item).reading();
        boolean folds = folds(item);
        List<Object> source = List.of(
                revision,
                outOfReach,
                System.identityHashCode(live),
                System.identityHashCode(reading),
                Optional.ofNullable(from),
                opened,
                folds);
        if (conversation == null || !source.equals(drawnFrom)) {
            drawnFrom = source;
            SessionState state = open != null ? open.state() : reading != null ? reading.state() : EMPTY;
            if (rows == null) {
                rows = new RowCache(Path.of(listed.status().cwd()), masker);
                ignored = owner
                        ? null
                        : new IgnoredContent(Path.of(listed.status().cwd()), host.workbench());
            }
            state = ignored == null ? state : ignored.withhold(state);
            boolean whole = reading == null || reading.whole();
            RowWindow window = rows.window(state, whole ? from : null, opened, folds);
            ProblemReport problem = problem(live, status, reading);
            conversation = conversation(state, open == null, whole ? window : window.whileLoading(), problem);
            controls = live == null || status == null ? null : controls(live, status, state);
            List<Submission> waiting = status == null ? List.of() : status.waiting();
            List<Submission> shown = open == null && waiting.isEmpty() ? savedQueue(item) : waiting;
            queue = shown.stream().map(this::queued).toList();
        }
        ShownPhase phase = status != null
                ? switch (status.phase()) {
                    case STARTING -> ShownPhase.STARTING;
                    case OPEN, RECONNECTING -> ShownPhase.OPEN;
                    case LOST -> ShownPhase.LOST;
                    case FAILED -> ShownPhase.FAILED;
                }
                : outOfReach ? ShownPhase.OUT_OF_REACH : ShownPhase.SAVED;
        long snapshots = Ledger.revision(host.workbench().history().snapshots(savedId));
        SessionProgress progress = live == null || status == null ? null : progress(live, status);
        UsageTotal spent =
                status != null ? status.usage() : requireNonNull(item).session().usage();
        return new ShownSession(
                id, listed, phase, snapshots, UsageText.cost(spent), conversation, queue, controls, progress);
    }

    /** What a session that is not open anywhere will hold when it is resumed. These have no ids yet. */
    private List<Submission> savedQueue(@Nullable IndexEntry item) {
        List<Submission> waiting = new ArrayList<>();
        if (item != null && owner && !outOfReach) {
            for (SavedPrompt saved :
                    host.workbench().history().queue(item.session()).load()) {
                waiting.add(new Submission(-1L - waiting.size(), saved.prompt(), saved.state()));
            }
        }
        return waiting;
    }

    /** Goes by the settings as they are now, so that a change shows in every session at once. */
    private boolean folds(@Nullable IndexEntry item) {
        SettingsWatch.SettingsMistake mistake = host.settings().mistake();
        if (mistake != null && mistake.blocking()) {
            return false;
        }
        Settings settings = host.workbench().settings();
        TemplateUsed used = item == null ? null : item.session().header().template();
        Template template = used == null ? null : settings.templates().get(used.id());
        HelperSettings helper = (template == null ? settings : settings.under(template)).helper();
        return helper.enabled() && helper.folds();
    }

    private ConversationPane conversation(
            SessionState state, boolean saved, RowWindow window, @Nullable ProblemReport problem) {
        boolean idle = state.activity() == Activity.IDLE;
        String ending = null;
        if (idle && state.lastTurn() != null) {
            ending = FailureText.warning(state.lastTurn());
        } else if (!idle && saved && !outOfReach) {
            ending = "This turn was cut off, because the program that ran it ended.";
        }
        return new ConversationPane(
                window, state.entries().size(), state.usage(), idle ? null : plan(state), ending, problem);
    }

    private @Nullable List<PlanStep> plan(SessionState state) {
        for (Entry entry : state.entries().reversed()) {
            if (entry instanceof Entry.Plan latest) {
                return EntryRows.steps(new MaskedEntries(masker, false).of(latest));
            }
        }
        return null;
    }

    private LiveControls controls(SessionController live, SessionStatus status, SessionState state) {
        Map<String, QuestionCard> before = cards;
        cards = new LinkedHashMap<>();
        for (Question question : status.questions()) {
            String key = QuestionView.idOf(question);
            QuestionCard known = before.get(key);
            cards.put(key, known != null ? known : QuestionView.of(question, live, host.workbench(), owner));
        }
        return new LiveControls(
                List.copyOf(cards.values()),
                state.options().stream().flatMap(this::control).toList(),
                MaskedJson.of(state.commands(), masker::json),
                status.wasOpened() ? status.approval() : null,
                status.sandbox(),
                status.supports(Capability.STEERING),
                owner ? status.shortfalls().stream().map(masker::text).toList() : List.of(),
                owner && status.face().hasPerson() ? signIn(status) : null);
    }

    private Stream<OptionControl> control(ConfigOption option) {
        boolean locked = !owner && !GuestRights.maySet(option);
        return switch (option) {
            case ConfigOption.Select it ->
                Stream.of(new OptionControl(it.id(), it.name(), it.category(), it.value(), it.choices(), locked));
            case ConfigOption.Toggle it ->
                Stream.of(new OptionControl(it.id(), it.name(), it.category(), "" + it.value(), null, locked));
            case ConfigOption.Unknown _ -> Stream.empty();
        };
    }

    private QueueItem queued(Submission waiting) {
        Prompt prompt = waiting.prompt();
        String text = masker.text(prompt.text());
        int attachments = PromptParts.attachmentsOf(prompt).size();
        return new QueueItem(waiting.id(), text, attachments, SavedQueue.mayLackSecret(prompt), waiting.state());
    }

    private @Nullable ProblemReport problem(
            @Nullable SessionController live, @Nullable SessionStatus status, @Nullable JournalView reading) {
        SessionProblem problem = status == null ? null : status.problem();
        if (live == null || problem == null) {
            String failure = reading == null ? null : reading.failure();
            return failure == null ? null : new ProblemReport(failure, false, "");
        }
        String stderr = owner ? masker.text(live.stderr()).strip() : "";
        String tail = Escapes.strip(stderr.substring(Math.max(0, stderr.length() - STDERR_CHARS)));
        return new ProblemReport(PageText.cut(masker.text(problem.text()), STDERR_CHARS), problem.needsSignIn(), tail);
    }

    private SignInOffer signIn(SessionStatus status) {
        List<AuthMethod> offered =
                status.agent() == null ? List.of() : status.agent().authMethods();
        List<SignInMethod> methods = offered.stream()
                .filter(method -> method instanceof AuthMethod.Managed || method instanceof AuthMethod.Environment)
                .map(method -> new SignInMethod(method.id(), method.name()))
                .toList();
        SessionStatus.SignInState login = status.signIn();
        RunningSignIn running = login == null
                ? null
                : new RunningSignIn(Escapes.strip(masker.text(String.join("\n", login.printed()))), login.wanted());
        return new SignInOffer(masker.text("reins login " + status.launch().commandLine()), methods, running);
    }

    private SessionProgress progress(SessionController live, SessionStatus status) {
        SessionStatus.WorkProgress progress = live.progress();
        Checkpoints.RunningSnapshot snapshot = progress.snapshot();
        ChangeCounts changes = progress.changes();
        boolean running = status.activity() == Activity.RUNNING;
        long silence = running ? live.silence().toSeconds() : 0;
        boolean timed = running || status.phase() == SessionStatus.Phase.STARTING;
        Long seconds = timed ? Duration.between(status.since(), Instant.now()).toSeconds() : null;
        String snapshotText = snapshot == null || snapshot.elapsed().toMillis() < 500 ? null : snapshot.words();
        ChangeCounts counts = changes == null || changes.files() == 0 ? null : changes;
        return new SessionProgress(
                seconds, silence < SILENT_SECONDS ? null : silence, snapshotText, progress.download(), counts);
    }
}
