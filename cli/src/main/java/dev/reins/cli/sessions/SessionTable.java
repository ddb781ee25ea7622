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
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.search.SearchHit;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints sessions, as a table or as JSON. */
final class SessionTable {
    private static final int DEFAULT_HITS = 50;

    private final Invocation call;
    private final Console console;
    private final Instant now;
    private final WorktreePlaces places;

    SessionTable(Invocation call) {
        this.call = call;
        this.console = call.console();
        this.now = call.clock().instant();
        this.places = new WorktreePlaces(call.folders());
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
            String marks = (session.pinned() ? "[pinned] " : "")
                    + (session.archived() ? "[archived] " : "")
                    + (session.header().origin() != null ? "[fork] " : "")
                    + (worktreeOf(session) != null ? "[worktree] " : "");
            table.row(cells(session, marks).toArray(String[]::new));
        }
        for (SessionSummary session : unsaved) {
            String updated = session.updatedAt() == null ? "" : TimeText.ago(session.updatedAt(), now);
            String title = "[not saved] " + cell(requireNonNullElse(session.title(), ""), 60);
            table.row(cell(session.id(), 200), updated, agent(agent), place(session.cwd()), title);
        }
        console.data(table.toString());
    }

    private List<String> cells(SavedSession session, String marks) {
        String updated = TimeText.ago(session.updatedAt(), now);
        String title = marks + cell(session.title(), 60);
        String workspace = place(places.projectFolder(session.header().cwd()));
        return List.of(session.shortId(), updated, agent(session.agent()), workspace, title);
    }

    private @Nullable String worktreeOf(SavedSession session) {
        WorktreePlaces.WorktreePlace place = places.of(session.header().cwd());
        return place == null || place.isDropped() ? null : place.id();
    }

    private Json toJson(SavedSession session) {
        return session.toJson()
                .with("project", places.projectFolder(session.header().cwd()))
                .with("worktree", Json.of(worktreeOf(session)));
    }

    private Json toJson(SessionSummary session, String agent) {
        return Json.object("id", session.id(), "agent", agent, "agent_session", session.id(), "cwd", session.cwd())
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
        List<SearchHit> found = call.workbench().search().find(text, (int) Math.min(Integer.MAX_VALUE, limit + 1L));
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

    /** The end of a path says the most. */
    private String place(String cwd) {
        String path = call.environment().fromHome(cwd);
        int excess = path.codePointCount(0, path.length()) - 32;
        return cell(excess > 0 ? "…" + path.substring(path.offsetByCodePoints(0, excess + 1)) : path, 32);
    }

    private static String agent(String name) {
        return cell(AgentIdentity.withoutScope(name), 24);
    }

    private static String cell(String text, int length) {
        return SafeText.message(SafeText.label(text, length));
    }
}
