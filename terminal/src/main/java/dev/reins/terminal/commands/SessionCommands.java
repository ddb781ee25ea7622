package dev.reins.terminal.commands;

import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.HandOver;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Template;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Confirm;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Opening, copying and closing sessions. */
public final class SessionCommands {
    private final Chat chat;
    private final SessionDeletion deletion;
    private final SessionPicker picker;

    public SessionCommands(Chat chat) {
        this.chat = chat;
        this.deletion = new SessionDeletion(chat);
        this.picker = new SessionPicker(chat, deletion);
    }

    public List<LocalCommand> all() {
        return List.of(
                LocalCommand.of(
                                "new",
                                "Start another session",
                                () -> chat.tabs().open(chat.tab().another()))
                        .onKey("ctrl+n"),
                LocalCommand.of("sessions", "Switch to a live, saved or agent's session", picker::open)
                        .onKey("ctrl+s"),
                LocalCommand.of("next", "Show the next live session", this::next)
                        .onKey("alt+n"),
                LocalCommand.of("load", "ID", "Resume a saved session", picker::load),
                LocalCommand.of("search", "TEXT", "Find a session by what was said in it", picker::search),
                LocalCommand.of("fork", "[--context]", "Go on in a copy of this session", this::fork)
                        .offering(() -> List.of(new MenuItem<>(
                                "--context", "--context", "The agent starts afresh from a briefing", false))),
                LocalCommand.of("switch", "AGENT", "Carry this conversation to another agent", this::handOver)
                        .offering(() -> AgentCommands.agents(
                                chat, chat.workbench().catalogue().agents())),
                LocalCommand.of("template", "[ID]", "Start a session from a template", this::template)
                        .offering(this::templates),
                LocalCommand.of("rename", "TITLE", "Give this session a title", this::rename),
                LocalCommand.of("close", "Close this session; it stays in the history", this::close),
                LocalCommand.of(
                        "delete", "Delete this session on the agent and here", () -> deletion.delete(chat.tab())),
                LocalCommand.of(
                        "forget",
                        "Delete this session here; the agent keeps its copy",
                        () -> deletion.forget(chat.tab())));
    }

    /** One that waits for the user comes first. */
    private void next() {
        List<Tab> others = new ArrayList<>(chat.tabs().all());
        Collections.rotate(others, -others.indexOf(chat.tab()));
        others.removeFirst();
        if (others.isEmpty()) {
            throw new UsageException("This is the only live session. /new starts another.");
        }
        chat.tabs()
                .show(others.stream()
                        .filter(tab -> tab.hasQuestion())
                        .findFirst()
                        .orElse(others.getFirst()));
    }

    /** Hands on the saved form of the session that is shown, or of the one that it failed to resume. */
    private void whenSaved(Consumer<SavedSession> then) {
        Tab tab = chat.tab();
        SessionPlan plan = tab.plan();
        if (tab.isBusy()) {
            throw new UsageException("Wait for the turn to end, or stop it with Esc.");
        } else if (tab.phase() == SessionStatus.Phase.FAILED && plan != null && plan.saved() != null) {
            then.accept(plan.saved());
        } else {
            chat.loop().job(tab.session()::saved, then);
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
        whenSaved(saved -> chat.loop()
                .job(
                        () -> HandOver.of(
                                new Planner(chat.workbench()).plan(like.forCopy(saved.id(), true)),
                                chat.workbench().history()),
                        offer -> chat.dialogs()
                                .open(new Confirm(
                                        agent
                                                + (offer.briefed()
                                                        ? " will get this briefing with your next prompt"
                                                        : " will know nothing of the turns so far"),
                                        Line.all(offer.text(), Style.PLAIN),
                                        "Switch to " + agent,
                                        yes -> {
                                            if (yes) {
                                                chat.tabs().open(offer.plan());
                                            }
                                        }))));
    }

    private List<MenuItem<String>> templates() {
        return chat.workbench().settings().templates().values().stream()
                .map(template -> new MenuItem<>(
                        template.id(), template.id(), template.name() + ", version " + template.version(), false))
                .toList();
    }

    private void template(String id) {
        Map<String, Template> templates = chat.workbench().settings().templates();
        Template template = templates.get(id);
        if (templates.isEmpty()) {
            throw new UsageException("The settings have no template. `reins config` shows how to write one.");
        } else if (id.isEmpty()) {
            chat.dialogs().open(new Picker<>("Templates", templates(), this::template));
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
        chat.loop().job(() -> history.rename(session.saved(), title), () -> {
            tab.rename(title);
            chat.say(tab, Chat.NoteTone.GOOD, "Renamed the session to " + title + ".");
        });
    }

    private void close() {
        Tab tab = chat.tab();
        String id = tab.session().status().savedId();
        chat.say(
                Chat.NoteTone.GOOD,
                "Closed the session." + (id == null ? "" : " /load " + SavedSession.shortId(id) + " resumes it."));
        chat.tabs().close(tab);
    }
}
