package dev.reins.server.view;

import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.Outcomes;
import dev.reins.server.view.PageJson.MaskedJson;
import dev.reins.server.view.WatchedSession.ChangeCounts;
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
import dev.reins.sessions.host.Followed;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Login;
import dev.reins.sessions.host.Problem;
import dev.reins.sessions.host.Roster;
import dev.reins.sessions.host.SettingsWatch;
import dev.reins.sessions.host.Shelf;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.share.Guests;
import dev.reins.sessions.undo.Checkpoints;
import dev.reins.store.history.Drafts;
import dev.reins.store.history.Header;
import dev.reins.store.history.Launch;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.masking.MaskedEntries;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.HelperSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.Template;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
    private final Roster roster;
    private final Shelf shelf;
    private final boolean owner;
    private final Masker masker;
    private @Nullable RowCache rows;
    private Map<String, QuestionCard> cards = Map.of();
    private List<Object> drawnFrom = List.of();
    private @Nullable ConversationPane conversation;
    private @Nullable LiveControls controls;

    public SessionView(String id, Roster roster, Shelf shelf, boolean owner) {
        this.id = id;
        this.roster = roster;
        this.shelf = shelf;
        this.owner = owner;
        this.masker = roster.workbench().surroundings().masker();
    }

    public String id() {
        return id;
    }

    /** The arguments are those of {@link RowCache#window}. */
    public WatchedSession draw(@Nullable Integer from, Set<String> opened) {
        Hosted hosted = roster.find(id);
        String savedId = hosted == null ? id : hosted.id();
        if (shelf.item(savedId) == null && savedId.matches("\\p{XDigit}{16}")) {
            // It may have been saved since the shelf was last looked at.
            shelf.look();
        }
        Shelf.Item item = shelf.item(savedId);
        if (hosted == null && item == null) {
            return new MissingSession(id, id, null);
        }
        SidebarView.ListedSession listed = SidebarView.row(hosted, item, shelf);
        OpenSession open = hosted == null ? null : hosted.opened();
        Followed.Reading reading =
                open != null || item == null ? null : shelf.follow(item).reading();
        boolean folds = folds(item);
        List<Object> source = List.of(
                hosted == null ? "" : hosted.revision(),
                // The chat or a room changes the approval mode with no event.
                open == null ? "" : open.session().permissions().toString(),
                shelf.isElsewhere(id),
                System.identityHashCode(hosted),
                System.identityHashCode(reading),
                Optional.ofNullable(from),
                opened,
                folds);
        if (conversation == null || !source.equals(drawnFrom)) {
            drawnFrom = source;
            SessionState state = open != null ? open.session().state() : reading != null ? reading.state() : EMPTY;
            if (rows == null) {
                rows = new RowCache(Path.of(listed.status().cwd()), masker);
            }
            boolean whole = reading == null || reading.whole();
            RowCache.RowWindow window = rows.window(state, whole ? from : null, opened, folds);
            conversation =
                    conversation(state, open == null, whole ? window : window.whileLoading(), problem(hosted, reading));
            controls = hosted == null ? null : controls(hosted, state);
        }
        ShownPhase phase = hosted != null
                ? switch (hosted.phase()) {
                    case STARTING -> ShownPhase.STARTING;
                    case OPEN -> ShownPhase.OPEN;
                    case LOST -> ShownPhase.LOST;
                    case FAILED -> ShownPhase.FAILED;
                }
                : shelf.isElsewhere(id) ? ShownPhase.ELSEWHERE : ShownPhase.SAVED;
        long snapshots = Ledger.revision(roster.workbench().history().snapshots(savedId));
        return new ShownSession(
                id, listed, phase, snapshots, conversation, controls, hosted == null ? null : progress(hosted));
    }

    /** Goes by the settings as they are now, so that a change shows in every session at once. */
    private boolean folds(Shelf.@Nullable Item item) {
        SettingsWatch.Mistake mistake = roster.settings().mistake();
        if (mistake != null && mistake.blocking()) {
            return false;
        }
        Settings settings = roster.workbench().settings();
        Header.TemplateUsed used = item == null ? null : item.session().header().template();
        Template template = used == null ? null : settings.templates().get(used.id());
        HelperSettings helper = (template == null ? settings : settings.under(template)).helper();
        return helper.enabled() && helper.folds();
    }

    private ConversationPane conversation(
            SessionState state, boolean saved, RowCache.RowWindow window, @Nullable ProblemReport problem) {
        TurnResult turn = state.activity() == Activity.IDLE ? state.lastTurn() : null;
        Entry.Plan plan = null;
        for (Entry entry : state.activity() == Activity.IDLE
                ? List.<Entry>of()
                : state.entries().reversed()) {
            if (entry instanceof Entry.Plan latest) {
                plan = new MaskedEntries(masker, false).of(latest);
                break;
            }
        }
        boolean cutOff = saved && state.activity() != Activity.IDLE && !shelf.isElsewhere(id);
        String ending = cutOff
                ? "This turn was cut off, because the program that ran it ended."
                : turn == null ? null : Outcomes.warning(turn);
        return new ConversationPane(
                window,
                state.entries().size(),
                state.usage(),
                plan == null ? null : EntryRows.steps(plan),
                ending == null ? null : masker.text(ending),
                problem);
    }

    private LiveControls controls(Hosted hosted, SessionState state) {
        AgentInfo agent = hosted.link().agent();
        OpenSession open = hosted.opened();
        Map<String, QuestionCard> before = cards;
        cards = new LinkedHashMap<>();
        for (Question question : hosted.questions()) {
            cards.computeIfAbsent(
                    QuestionView.idOf(question),
                    key -> before.containsKey(key)
                            ? before.get(key)
                            : QuestionView.of(question, hosted, roster.workbench(), owner));
        }
        return new LiveControls(
                List.copyOf(cards.values()),
                state.options().stream().flatMap(this::control).toList(),
                MaskedJson.of(state.commands(), masker::json),
                open == null ? null : open.session().permissions().toString(),
                agent != null && agent.supports(Capability.STEERING),
                hosted.prompts().waiting().stream().map(this::queued).toList(),
                owner ? hosted.plan().shortfalls().stream().map(masker::text).toList() : List.of(),
                owner && hosted.isOwned() ? signIn(hosted, agent) : null);
    }

    private Stream<OptionControl> control(ConfigOption option) {
        boolean locked = !owner && !Guests.maySet(option);
        return switch (option) {
            case ConfigOption.Select it ->
                Stream.of(new OptionControl(it.id(), it.name(), it.category(), it.value(), it.choices(), locked));
            case ConfigOption.Toggle it ->
                Stream.of(new OptionControl(it.id(), it.name(), it.category(), "" + it.value(), null, locked));
            case ConfigOption.Unknown _ -> Stream.empty();
        };
    }

    private QueueItem queued(Submission waiting) {
        return new QueueItem(
                waiting.id(),
                masker.text(Drafts.textOf(waiting.prompt())),
                Drafts.attachmentsOf(waiting.prompt()).size(),
                SavedQueue.mayLackSecret(waiting.prompt()),
                waiting.state());
    }

    private @Nullable ProblemReport problem(@Nullable Hosted hosted, Followed.@Nullable Reading reading) {
        Problem problem = hosted == null ? null : hosted.problem();
        if (hosted == null || problem == null) {
            return reading == null || reading.failure() == null
                    ? null
                    : new ProblemReport(reading.failure(), false, "");
        }
        String stderr = owner ? masker.text(hosted.link().client().stderrTail()).strip() : "";
        return new ProblemReport(
                PageText.cut(masker.text(problem.text()), STDERR_CHARS),
                problem.needsSignIn(),
                Escapes.strip(stderr.substring(Math.max(0, stderr.length() - STDERR_CHARS))));
    }

    private SignInOffer signIn(Hosted hosted, @Nullable AgentInfo agent) {
        Launch launch = hosted.plan().recipe().agent();
        Login login = hosted.signIns().underWay();
        return new SignInOffer(
                masker.text("reins login " + launch.asTyped()),
                (agent == null ? List.<AuthMethod>of() : agent.authMethods())
                        .stream()
                                .filter(method -> method instanceof AuthMethod.Managed
                                        || method instanceof AuthMethod.Environment)
                                .map(method -> new SignInMethod(method.id(), method.name()))
                                .toList(),
                login == null
                        ? null
                        : new RunningSignIn(
                                Escapes.strip(masker.text(String.join("\n", login.printed()))), login.wanted()));
    }

    private SessionProgress progress(Hosted hosted) {
        OpenSession open = hosted.opened();
        Checkpoints checkpoints = open == null ? null : open.checkpoints();
        Checkpoints.Underway snapshot = checkpoints == null ? null : checkpoints.underway();
        Changes changes = checkpoints == null ? null : checkpoints.latest();
        boolean running = hosted.activity() == Activity.RUNNING;
        long silence = running ? hosted.link().client().silence().toSeconds() : 0;
        return new SessionProgress(
                running || hosted.phase() == Hosted.Phase.STARTING
                        ? Duration.between(hosted.usedAt(), Instant.now()).toSeconds()
                        : null,
                silence < SILENT_SECONDS ? null : silence,
                snapshot == null || snapshot.elapsed().toMillis() < 500 ? null : snapshot.words(),
                roster.download(hosted),
                changes == null || changes.files().isEmpty()
                        ? null
                        : new ChangeCounts(changes.files().size(), changes.linesAdded(), changes.linesRemoved()));
    }
}
