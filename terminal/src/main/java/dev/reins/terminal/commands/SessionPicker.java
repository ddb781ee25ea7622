package dev.reins.terminal.commands;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.TimeText;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Lets the user pick among live sessions, saved ones, and those that only the agent has. */
record SessionPicker(Chat chat, SessionDeletion deletion) {
    private static final int MAX_HITS = 50;

    private sealed interface SessionChoice {}

    private record LiveChoice(Tab tab) implements SessionChoice {}

    private record SavedChoice(SavedSession session) implements SessionChoice {}

    private record AgentChoice(SessionSummary session) implements SessionChoice {}

    void open() {
        Tab tab = chat.tab();
        WorktreePlaces places = new WorktreePlaces(chat.workbench().folders());
        Path folder = Path.of(places.projectFolder(tab.workspace().toString()));
        chat.job(() -> chat.workbench().history().list(), saved -> {
            List<MenuItem<SessionChoice>> rows = new ArrayList<>();
            Map<String, String> copies = saved.stream()
                    .filter(session -> !session.copyLabel().isEmpty())
                    .collect(Collectors.toMap(SavedSession::id, session -> " · " + session.copyLabel()));
            chat.tabs().all().stream()
                    .filter(Tab::isOpen)
                    .forEach(live -> rows.add(item(live, copies.getOrDefault(live.savedId(), ""))));
            saved.stream()
                    .filter(places.listedUnder(folder))
                    .filter(session -> !session.empty() && !session.archived())
                    .filter(session -> chat.tabs().showing(session) == null)
                    .forEach(session -> rows.add(item(session, branchOf(session, places))));
            String title = "Sessions in " + chat.displayPath(folder);
            Picker<SessionChoice> picker = new Picker<>(title, rows, this::pick).on("ctrl+d", "delete", this::remove);
            chat.open(picker);
            AgentInfo agent = tab.agent();
            if (agent != null && agent.supports(Capability.LIST) && tab.phase() == SessionStatus.Phase.OPEN) {
                addListed(tab, rows, picker);
            }
        });
    }

    private static String branchOf(SavedSession session, WorktreePlaces places) {
        WorktreePlaces.WorktreePlace place = places.of(session.header().cwd());
        return place == null || place.isDropped() ? "" : " · " + place.branch();
    }

    private void addListed(Tab tab, List<MenuItem<SessionChoice>> rows, Picker<SessionChoice> picker) {

        picker.note("Asking " + tab.agentName() + " for its own list…");
        Consumer<List<SessionSummary>> add = listed -> {
            listed.forEach(session -> rows.add(item(session, tab.agentName())));
            picker.update(rows);
            picker.note("");
        };
        Consumer<RuntimeException> failed = e -> picker.note("The agent's own list failed: " + e.getMessage());
        chat.loop().job(tab.session()::unsavedSessions, add, failed);
    }

    void search(String text) {
        chat.job(() -> chat.workbench().search().find(text, MAX_HITS), hits -> {
            List<MenuItem<SessionChoice>> items = hits.stream()
                    .map(hit -> item(hit.session(), " · " + String.join("", hit.snippet())))
                    .toList();
            if (hits.isEmpty()) {
                chat.note("No session holds all of those words.");
            } else {
                chat.open(new Picker<>("Sessions with “" + text + "”", items, this::pick));
            }
        });
    }

    void load(String id) {
        chat.job(() -> chat.workbench().history().find(id), session -> pick(new SavedChoice(session)));
    }

    private MenuItem<SessionChoice> item(Tab tab, String more) {
        String state = tab.hasQuestion() ? "waiting for you" : tab.isBusy() ? "working" : "live";
        return new MenuItem<>(
                new LiveChoice(tab), tab.title(), tab.agentName() + " · " + state + more, tab.equals(chat.tab()));
    }

    private MenuItem<SessionChoice> item(SavedSession session, String more) {
        String title = session.title().isEmpty() ? "Untitled" : session.title();
        String detail = AgentIdentity.withoutScope(session.agent()) + " · " + ago(session.updatedAt());
        return new MenuItem<>(
                new SavedChoice(session),
                title,
                detail + " · " + session.shortId() + (session.copyLabel().isEmpty() ? "" : " · " + session.copyLabel())
                        + more);
    }

    private MenuItem<SessionChoice> item(SessionSummary session, String agent) {
        String detail = agent + " · not saved" + (session.updatedAt() == null ? "" : " · " + ago(session.updatedAt()));
        return new MenuItem<>(new AgentChoice(session), requireNonNullElse(session.title(), session.id()), detail);
    }

    private String ago(Instant time) {
        return TimeText.ago(time, chat.workbench().clock().instant());
    }

    /** Whether it was with the agent that is shown, whose command may hold a secret that was not saved. */
    private boolean isWithShownAgent(SavedSession session) {
        PlanOutline plan = chat.tab().plan();
        return plan != null && plan.agent().isSameAgent(session.header().agent());
    }

    private void pick(SessionChoice row) {
        SessionRequest like = chat.tab().another();
        switch (row) {
            case LiveChoice(Tab tab) -> chat.tabs().show(tab);
            case SavedChoice(SavedSession session) -> {
                Tab live = chat.tabs().showing(session);
                if (live != null) {
                    chat.tabs().show(live);
                } else {
                    chat.tabs().open(like.forSaved(session.id(), isWithShownAgent(session) ? like.agent() : null));
                }
            }
            case AgentChoice(SessionSummary session) ->
                chat.tabs().open(like.withSession(new SessionRef.OfAgent(session.id())));
        }
    }

    private void remove(SessionChoice row) {
        Tab shown = chat.tab();
        SessionController through = SessionDeletion.canDelete(shown) ? shown.controller() : null;
        switch (row) {
            case LiveChoice(Tab tab) when SessionDeletion.canDelete(tab) -> deletion.delete(tab);
            case LiveChoice(Tab tab) -> deletion.forget(tab);
            case SavedChoice(SavedSession session) -> {
                String agentId = session.header().agentSession();
                deletion.remove(session.title(), isWithShownAgent(session) ? through : null, agentId, session.id());
            }
            case AgentChoice _
            when through == null ->
                throw new UsageException("Only the agent has that session, and it cannot delete sessions.");
            case AgentChoice(SessionSummary session) ->
                deletion.remove(requireNonNullElse(session.title(), session.id()), through, session.id(), null);
        }
    }
}
