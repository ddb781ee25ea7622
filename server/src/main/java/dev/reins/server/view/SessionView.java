package dev.reins.server.view;

import dev.reins.agents.Download;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.Outcomes;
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
import org.jspecify.annotations.Nullable;

/** All that one window shows of one session, whether it is live or saved. One thread may use it at a time. */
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
    private @Nullable Rows rows;
    private Map<String, Json> cards = Map.of();
    private List<Object> drawnFrom = List.of();
    private Json drawn = Json.ABSENT;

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

    /** The arguments are those of {@link Rows#window}. */
    public Json draw(@Nullable Integer from, Set<String> opened) {
        Hosted hosted = roster.find(id);
        String savedId = hosted == null ? id : hosted.id();
        if (shelf.item(savedId) == null && savedId.matches("\\p{XDigit}{16}")) {
            // It may have been saved since the shelf was last looked at.
            shelf.look();
        }
        Shelf.Item item = shelf.item(savedId);
        if (hosted == null && item == null) {
            return Json.object("asked", id, "id", id, "phase", "missing");
        }
        Json head = SidebarView.row(hosted, item, shelf).with("asked", id);
        OpenSession open = hosted == null ? null : hosted.opened();
        Followed.Reading reading =
                open != null || item == null ? null : shelf.follow(item).reading();
        boolean folds = folds(item);
        List<Object> source = List.of(
                hosted == null ? "" : hosted.revision(),
                // The chat or a room changes the approval mode with no event.
                open == null ? "" : open.session().permissions().toString(),
                System.identityHashCode(hosted),
                System.identityHashCode(reading),
                Optional.ofNullable(from),
                opened,
                folds);
        if (!source.equals(drawnFrom)) {
            drawnFrom = source;
            SessionState state = open != null ? open.session().state() : reading != null ? reading.state() : EMPTY;
            if (rows == null) {
                rows = new Rows(Path.of(head.get("cwd").string("")), masker);
            }
            boolean whole = reading == null || reading.whole();
            Json window = rows.window(state, whole ? from : null, opened, folds);
            drawn = conversation(state)
                    .with(
                            "window",
                            whole ? window : window.with("earlier", null).with("loading", true))
                    .with(
                            "problem",
                            reading == null || reading.failure() == null
                                    ? null
                                    : Json.object("text", reading.failure()));
            drawn = hosted == null ? drawn : merge(drawn, controls(hosted, state));
        }
        String phase = hosted != null
                ? ModelJson.of(hosted.phase()).string("")
                : shelf.isElsewhere(id) ? "elsewhere" : "saved";
        return merge(head, drawn)
                .with("phase", phase)
                .with("snapshots", Ledger.revision(roster.workbench().history().snapshots(savedId)))
                .with("progress", hosted == null ? null : progress(hosted));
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

    private static Json merge(Json base, Json more) {
        Map<String, Json> fields = new LinkedHashMap<>(base.fields());
        fields.putAll(more.fields());
        return Json.of(fields);
    }

    private Json conversation(SessionState state) {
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
        return Json.object(
                "entries", state.entries().size(),
                "usage", state.usage() == null ? null : ModelJson.of(state.usage()),
                "plan", plan == null ? null : EntryView.plan(plan).get("steps"),
                "ending",
                        turn == null
                                ? null
                                : turn.stopReason().equals(StopReason.CANCELLED)
                                        ? "The turn was stopped."
                                        : masked(Outcomes.warning(turn)));
    }

    private @Nullable String masked(@Nullable String text) {
        return text == null ? null : masker.text(text);
    }

    private Json controls(Hosted hosted, SessionState state) {
        AgentInfo agent = hosted.link().agent();
        OpenSession open = hosted.opened();
        Map<String, Json> before = cards;
        cards = new LinkedHashMap<>();
        for (Question question : hosted.questions()) {
            cards.computeIfAbsent(
                    QuestionView.idOf(question),
                    key -> before.containsKey(key)
                            ? before.get(key)
                            : QuestionView.of(question, hosted, roster.workbench(), owner));
        }
        return Json.object(
                "questions",
                List.copyOf(cards.values()),
                "options",
                state.options().stream()
                        .filter(option -> !(option instanceof ConfigOption.Unknown))
                        .map(option -> ModelJson.of(option).with("locked", !owner && !Guests.maySet(option)))
                        .toList(),
                "commands",
                masker.json(ModelJson.of(state.commands())),
                "approval",
                open == null ? null : open.session().permissions().toString(),
                "steerable",
                agent != null && agent.supports(Capability.STEERING),
                "queue",
                hosted.prompts().waiting().stream().map(this::queued).toList(),
                "problem",
                problem(hosted),
                "shortfalls",
                owner ? hosted.plan().shortfalls().stream().map(masker::text).toList() : null,
                "signIn",
                owner && hosted.isOwned() ? signIn(hosted, agent) : null);
    }

    private Json queued(Submission waiting) {
        return Json.object(
                "id", waiting.id(),
                "text", masker.text(Drafts.textOf(waiting.prompt())),
                "attached", Drafts.attachmentsOf(waiting.prompt()).size(),
                "mayLackSecret", SavedQueue.mayLackSecret(waiting.prompt()),
                "state", ModelJson.of(waiting.state()));
    }

    private Json problem(Hosted hosted) {
        Problem problem = hosted.problem();
        if (problem == null) {
            return Json.ABSENT;
        }
        String stderr = owner ? masker.text(hosted.link().client().stderrTail()).strip() : "";
        return Json.object(
                "text", Texts.cut(masker.text(problem.text()), STDERR_CHARS),
                "needsSignIn", problem.needsSignIn(),
                "stderr", Escapes.strip(stderr.substring(Math.max(0, stderr.length() - STDERR_CHARS))));
    }

    private Json signIn(Hosted hosted, @Nullable AgentInfo agent) {
        Launch launch = hosted.plan().recipe().agent();
        Login login = hosted.signIns().underWay();
        return Json.object(
                "command",
                masker.text("reins login " + launch.asTyped()),
                "methods",
                (agent == null ? List.<AuthMethod>of() : agent.authMethods())
                        .stream()
                                .filter(method -> method instanceof AuthMethod.Managed
                                        || method instanceof AuthMethod.Environment)
                                .map(method -> Json.object("id", method.id(), "name", method.name()))
                                .toList(),
                "underWay",
                login == null
                        ? null
                        : Json.object(
                                "printed", Escapes.strip(masker.text(String.join("\n", login.printed()))),
                                "wanted", ModelJson.of(login.wanted())));
    }

    /** What changes with no event. */
    private Json progress(Hosted hosted) {
        OpenSession open = hosted.opened();
        Checkpoints checkpoints = open == null ? null : open.checkpoints();
        Checkpoints.Underway snapshot = checkpoints == null ? null : checkpoints.underway();
        Changes changes = checkpoints == null ? null : checkpoints.latest();
        Download download = roster.download(hosted);
        boolean running = hosted.activity() == Activity.RUNNING;
        long silence = running ? hosted.link().client().silence().toSeconds() : 0;
        return Json.object(
                "seconds",
                        running || hosted.phase() == Hosted.Phase.STARTING
                                ? Duration.between(hosted.usedAt(), Instant.now())
                                        .toSeconds()
                                : null,
                "silence", silence < SILENT_SECONDS ? null : silence,
                "snapshot", snapshot == null || snapshot.elapsed().toMillis() < 500 ? null : snapshot.words(),
                "download", download == null ? null : ModelJson.of(download),
                "changed",
                        changes == null || changes.files().isEmpty()
                                ? null
                                : Json.object(
                                        "files",
                                        changes.files().size(),
                                        "added",
                                        changes.linesAdded(),
                                        "removed",
                                        changes.linesRemoved()));
    }
}
