package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.ConfigOption;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.HandOver;
import dev.reins.sessions.plan.PlanOutline;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ChatSessions;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Template;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The commands that open, copy and close sessions. */
public record SessionCommands(Chat chat) {
    private static final Set<String> KEPT_OPTIONS = Set.of(ConfigOption.MODEL, ConfigOption.MODE, ConfigOption.EFFORT);

    public List<LocalCommand> all() {
        SessionDeletion deletion = new SessionDeletion(chat);
        SessionPicker picker = new SessionPicker(chat, deletion);
        Runnable forget = () -> deletion.forget(chat.tab());
        return List.of(
                command("new", "Start another session", this::openAnother).onKey("ctrl+n"),
                command("clear", "Start afresh in place of this session, which stays in the history", this::clear),
                command("sessions", "Switch to a live, saved or agent's session", picker::open)
                        .onKey("ctrl+s"),
                command("next", "Show the next live session", this::next).onKey("alt+n"),
                command("load", "ID", "Resume a saved session", picker::load),
                command("search", "TEXT", "Find a session by what was said in it", picker::search),
                command("fork", "[--context]", "Go on in a copy of this session", this::fork)
                        .offering(() -> List.of(MenuItem.of("--context", "The agent starts afresh from a briefing"))),
                command("switch", "AGENT", "Carry this conversation to another agent", this::handOver)
                        .offering(new AgentCommands(chat)::agents),
                command("template", "[ID]", "Start a session from a template", this::template)
                        .offering(this::templates),
                command("rename", "TITLE", "Give this session a title", this::rename),
                command("close", "Close this session; it stays in the history", this::close),
                command("delete", "Delete this session on the agent and here", () -> deletion.delete(chat.tab())),
                command("forget", "Delete this session here; the agent keeps its copy", forget));
    }

    private void openAnother() {
        chat.tabs().open(chat.tab().another());
    }

    private void clear() {
        Tab tab = chat.tab();
        if (tab.room() != null) {
            throw new UsageException(
                    "A room holds one session. /agent clear asks its agent to start afresh, for everybody.");
        } else if (tab.hasOwnWork()) {
            throw new UsageException("Wait for the turn to end, or stop it with Esc. /new starts a session beside it.");
        }
        String id = tab.isUsed() ? tab.savedId() : null;
        SessionRequest like = tab.another().withApprove(tab.approval());
        Map<String, String> options = new LinkedHashMap<>(like.options());
        for (ConfigOption option : tab.options()) {
            if (option instanceof ConfigOption.Select select
                    && KEPT_OPTIONS.contains(requireNonNullElse(select.category(), ""))) {
                options.remove(select.id());
                options.put(requireNonNull(select.category()), select.value());
            }
        }
        SessionRequest fresh = like.forNew(like.agent(), like.protocol(), like.template(), tab.workspace(), options);
        chat.job(() -> chat.plan(fresh), plan -> {
            chat.success(
                    tab,
                    "Cleared the conversation."
                            + (id == null ? "" : " /load " + SavedSession.shortId(id) + " resumes it."));
            chat.tabs().open(plan);
            if (chat.tabs().has(tab)) {
                chat.tabs().close(tab, ChatSessions::release);
            }
        });
    }

    /** One that waits for the user comes first. */
    private void next() {
        List<Tab> others = new ArrayList<>(chat.tabs().all());
        Collections.rotate(others, -others.indexOf(chat.tab()));
        others.removeFirst();
        if (others.isEmpty()) {
            throw new UsageException("This is the only live session. /new starts another.");
        }
        Tab next = others.stream().filter(Tab::hasQuestion).findFirst().orElse(others.getFirst());
        chat.tabs().show(next);
    }

    /** Hands on the saved form of the session that is shown, or of the one that it failed to resume. */
    private void whenSaved(Consumer<SavedSession> then) {
        Tab tab = chat.tab();
        PlanOutline plan = tab.plan();
        if (tab.isBusy()) {
            throw new UsageException("Wait for the turn to end, or stop it with Esc.");
        } else if (tab.phase() == SessionStatus.Phase.FAILED && plan != null && plan.saved() != null) {
            then.accept(plan.saved());
        } else {
            chat.job(tab.session()::saved, then);
        }
    }

    private void fork(String flag) {
        if (!flag.isEmpty() && !flag.equals("--context")) {
            throw new UsageException("Usage: /fork [--context]");
        }
        SessionRequest like = chat.tab().another();
        whenSaved(saved -> chat.tabs().open(like.forCopy(saved.id(), !flag.isEmpty())));
    }

    private void handOver(String agent) {
        SessionRequest like = chat.tab().another().withAgent(new AgentRef.Named(agent));
        History history = chat.workbench().history();
        whenSaved(saved -> chat.job(
                () -> HandOver.of(chat.plan(like.forCopy(saved.id(), true)), history),
                offer -> confirmHandOver(agent, offer)));
    }

    private void confirmHandOver(String agent, HandOver offer) {
        String effect = offer.briefed()
                ? " will get this briefing with your next prompt"
                : " will know nothing of the turns so far";
        List<Line> body = Line.all(offer.text(), Style.PLAIN);
        chat.confirm(
                agent + effect, body, "Switch to " + agent, () -> chat.tabs().open(offer.plan()));
    }

    private List<MenuItem<String>> templates() {
        return chat.workbench().settings().templates().values().stream()
                .map(template -> MenuItem.of(template.id(), template.name() + ", version " + template.version()))
                .toList();
    }

    private void template(String id) {
        Map<String, Template> templates = chat.workbench().settings().templates();
        Template template = templates.get(id);
        if (templates.isEmpty()) {
            throw new UsageException("The settings have no template. `reins config` shows how to write one.");
        } else if (id.isEmpty()) {
            chat.open(new Picker<>("Templates", templates(), this::template));
        } else if (template == null) {
            throw new UsageException("There is no template \"" + id + "\". " + Spelling.hint(id, templates.keySet())
                    + "/template lists them.");
        } else {
            chat.tabs().open(chat.tab().another().withTemplate(template));
        }
    }

    private void rename(String title) {
        Tab tab = chat.tab();
        SessionController session = tab.session();
        History history = chat.workbench().history();
        chat.job(() -> history.rename(session.saved(), title), () -> {
            tab.rename(title);
            chat.success(tab, "Renamed the session to " + title + ".");
        });
    }

    private void close() {
        Tab tab = chat.tab();
        String id = tab.session().status().savedId();
        chat.success(
                !tab.isClosable()
                        ? "Left the session, which goes on."
                        : "Closed the session."
                                + (id == null ? "" : " /load " + SavedSession.shortId(id) + " resumes it."));
        chat.tabs().close(tab);
    }
}
