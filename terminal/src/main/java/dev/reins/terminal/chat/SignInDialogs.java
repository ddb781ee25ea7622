package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.system.Subprocess;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.dialog.TextPrompt;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The chat's part in a sign-in: choosing a method, entering variables, and lending the terminal. */
public final class SignInDialogs {
    private final Chat chat;
    /** The tabs that are being asked for variables. */
    private final Set<Tab> entering = new HashSet<>();

    /** The tabs whose sign-in this window has begun, and has yet to run a program for. */
    private final Set<Tab> begunHere = new HashSet<>();

    SignInDialogs(Chat chat) {
        this.chat = chat;
    }

    void offer(Tab tab) {
        if (methods(tab).isEmpty()) {
            chat.note(tab, "The agent offers no way to sign in from here. Use its own program, and then /reconnect.");
        } else {
            chat.dialogs().offer(picker(tab));
            chat.alert(tab, "A sign-in is needed");
        }
    }

    public List<MenuItem<String>> methods(Tab tab) {
        AgentInfo agent = tab.agent();
        List<AuthMethod> offered = agent == null ? List.of() : agent.authMethods();
        return offered.stream()
                .filter(method ->
                        tab.isRemote() ? method instanceof AuthMethod.Managed : !(method instanceof AuthMethod.Unknown))
                .map(method -> new MenuItem<>(method.id(), method.name(), method.id()))
                .toList();
    }

    public Dialog picker(Tab tab) {
        return new Picker<>("Sign in to " + tab.agentName, methods(tab), id -> begin(tab, id))
                .onLeave(() -> chat.note(tab, "/auth signs in."));
    }

    public void begin(Tab tab, String methodId) {
        tab.command(session -> session.signIn().begin(methodId, !chat.isPlain()));
        begunHere.add(tab);
        changed(tab);
    }

    boolean cancel(Tab tab) {
        boolean wasUnderWay = tab.signIn() != null && tab.controller().signIn().cancel();
        if (wasUnderWay) {
            chat.note(tab, "Not signed in. /auth tries again.");
        }
        return wasUnderWay;
    }

    void changed(Tab tab) {
        SessionStatus.SignInState state = tab.signIn();
        if (state == null) {
            begunHere.remove(tab);
        } else if (state.program() != null && begunHere.remove(tab)) {
            chat.loop().post(() -> runOnTerminal(tab, requireNonNull(state.program())));
        }
        if (state == null || state.wanted() == null) {
            entering.remove(tab);
        } else if (tab.equals(chat.tab()) && entering.add(tab)) {
            ask(tab, state.wanted(), new HashMap<>(), 0);
        }
    }

    private void ask(Tab tab, AuthMethod.Environment method, Map<String, String> values, int index) {
        if (index == method.variables().size()) {
            tab.command(session -> session.signIn().enter(values));
            return;
        }
        AuthMethod.Variable variable = method.variables().get(index);
        String title = method.name() + (method.link() == null ? "" : ": see " + method.link());
        chat.open(new TextPrompt(title, variable.label(), variable.secret(), typed -> {
            if (typed == null) {
                cancel(tab);
            } else {
                values.put(variable.name(), typed);
                ask(tab, method, values, index + 1);
            }
        }));
    }

    private void runOnTerminal(Tab tab, SessionStatus.SignInProgram program) {
        ProcessBuilder login =
                Subprocess.builder(program.argv()).directory(program.directory().toFile());
        login.environment().putAll(program.env());
        try {
            int status = chat.screen().handOver(login);
            tab.command(session -> session.signIn().ran(status));
        } catch (IOException e) {
            tab.command(session -> session.signIn().cancel());
            throw new AcpException("The agent's sign-in cannot be started: " + e.getMessage() + ".");
        }
    }
}
