package dev.reins.cli.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.TimeText;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.cli.console.TableCells;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.model.UsageTotal;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.SavedSession;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.outcome.UsageJson;
import dev.reins.store.search.SearchHit;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints sessions, as a table or as JSON. */
final class SessionTable {
    private static final int DEFAULT_HITS = 50;

    private final Invocation call;
    private final Console console;
    private final Instant now;
    private final WorktreePlaces places;
    private final Map<String, String> liveStates = new HashMap<>();

    SessionTable(Invocation call) {
        this.call = call;
        this.console = call.console();
        this.now = call.clock().instant();
        this.places = new WorktreePlaces(call.folders());
        for (LiveEntry live : call.liveSessions().list()) {
            liveStates.put(live.id(), Words.of(live.state()));
        }
    }

    static String name(SavedSession session) {
        return session.shortId() + (session.title().isEmpty() ? "" : " (" + SafeText.label(session.title(), 50) + ")");
    }

    void list() {
        SessionRequest request = SessionFlags.read(call.arguments());
        int limit = call.arguments().count(Flag.LIMIT, Integer.MAX_VALUE);
        // REINS_CWD says where new sessions start, and is no wish to see only those.
        Path cwd = call.has(Flag.CWD) ? request.cwd() : null;
        List<SavedSession> saved = call.history().list();
        List<SessionSummary> unsaved = List.of();
        if (request.agent() != null) {
            AgentActions.MergedSessions merged = new AgentActions(call).merge(saved, cwd);
            saved = merged.saved();
            unsaved = merged.unsaved();
        }
        boolean all = call.has(Flag.ALL);
        Predicate<SavedSession> inPlace = cwd == null ? _ -> true : places.listedUnder(cwd);
        List<SavedSession> shown = saved.stream()
                .filter(session -> (all || !(session.archived() || session.empty())) && inPlace.test(session))
                .limit(limit)
                .toList();
        if (!shown.isEmpty() || !unsaved.isEmpty() || call.has(Flag.JSON)) {
            print(shown, unsaved.stream().limit(limit - (long) shown.size()).toList());
        } else if (saved.isEmpty()) {
            console.note("No session is saved yet. `reins run` saves each one.");
        } else {
            console.note("No session to show. --all includes archived ones.");
        }
    }

    void print(List<SavedSession> saved, List<SessionSummary> unsaved) {
        String agent = requireNonNullElse(
                call.value(Flag.AGENT), saved.isEmpty() ? "" : saved.getFirst().agent());
        if (call.has(Flag.JSON)) {
            // Thousands of rows are worth a second core.
            console.data(Stream.concat(
                    saved.parallelStream().map(this::toJson), unsaved.stream().map(session -> toJson(session, agent))));
            return;
        }
        Table table = new Table().row("ID", "UPDATED", "AGENT", "WORKSPACE", "TITLE");
        for (SavedSession session : saved) {
            String marks = (liveStates.containsKey(session.id()) ? "[" + liveStates.get(session.id()) + "] " : "")
                    + (session.pinned() ? "[pinned] " : "")
                    + (session.archived() ? "[archived] " : "")
                    + (session.header().origin() != null ? "[fork] " : "")
                    + (worktreeOf(session) != null ? "[worktree] " : "");
            table.row(cells(session, marks).toArray(String[]::new));
        }
        for (SessionSummary session : unsaved) {
            String updated = session.updatedAt() == null ? "" : TimeText.ago(session.updatedAt(), now);
            String title = "[not saved] " + TableCells.of(requireNonNullElse(session.title(), ""), 60);
            table.row(TableCells.of(session.id(), 200), updated, TableCells.agent(agent), place(session.cwd()), title);
        }
        console.data(table.toString());
    }

    private List<String> cells(SavedSession session, String marks) {
        String updated = TimeText.ago(session.updatedAt(), now);
        String title = marks
                + TableCells.of((session.name() == null ? "" : session.name() + ": ") + session.title(), 60)
                + (session.copyLabel().isEmpty() ? "" : " (" + session.copyLabel() + ")");
        String workspace = place(places.projectFolder(session.header().cwd()));
        return List.of(session.shortId(), updated, TableCells.agent(session.agent()), workspace, title);
    }

    private @Nullable String worktreeOf(SavedSession session) {
        WorktreePlaces.WorktreePlace place = places.of(session.header().cwd());
        return place == null || place.isDropped() ? null : place.id();
    }

    private Json toJson(SavedSession session) {
        return UsageJson.withCost(session.toJson(), session.usage())
                .with("state", liveStates.getOrDefault(session.id(), "saved"))
                .with("project", places.projectFolder(session.header().cwd()))
                .with("worktree", Json.of(worktreeOf(session)));
    }

    private Json toJson(SessionSummary session, String agent) {
        Json row = Json.object("id", session.id(), "agent", agent, "agent_session", session.id(), "cwd", session.cwd());
        return UsageJson.withCost(row, UsageTotal.NONE)
                .with("name", Json.NULL)
                .with("state", Json.NULL)
                .with("title", console.masker().text(requireNonNullElse(session.title(), "")))
                .with("created_at", Json.NULL)
                .with("updated_at", ModelJson.of(session.updatedAt()))
                .with("pinned", false)
                .with("archived", false)
                .with("template", Json.NULL)
                .with("forked_from", Json.NULL)
                .with("saved", false)
                .with("project", places.projectFolder(session.cwd()))
                .with("worktree", Json.NULL);
    }

    void search(String text) {
        int limit = call.arguments().count(Flag.LIMIT, DEFAULT_HITS);
        Path cwd = call.has(Flag.CWD) ? SessionFlags.read(call.arguments()).cwd() : null;
        Set<String> among = cwd == null
                ? null
                : call.history().list().stream()
                        .filter(places.listedUnder(cwd))
                        .map(SavedSession::id)
                        .collect(Collectors.toSet());
        List<SearchHit> found =
                call.workbench().search().find(text, (int) Math.min(Integer.MAX_VALUE, limit + 1L), among);
        List<SearchHit> hits = found.subList(0, Math.min(limit, found.size()));
        if (call.has(Flag.JSON)) {
            console.data(hits.stream()
                    .map(hit -> toJson(hit.session()).with("snippet", String.join("", hit.snippet()))));
        } else {
            hits.forEach(this::print);
        }
        if (hits.isEmpty() && !call.has(Flag.JSON)) {
            console.note("No session holds all of those words.");
        } else if (found.size() > limit && !call.has(Flag.LIMIT)) {
            console.note("These are the best " + limit + ". Add a word, or raise --limit.");
        }
    }

    private void print(SearchHit hit) {
        console.data(String.join("  ", cells(hit.session(), "")) + "\n    ");
        for (int i = 0; i < hit.snippet().size(); i++) {
            console.data(hit.snippet().get(i), i % 2 == 1);
        }
        console.data("\n");
    }

    private String place(String cwd) {
        return TableCells.folder(cwd, call.environment());
    }
}
