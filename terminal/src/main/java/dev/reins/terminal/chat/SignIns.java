package dev.reins.terminal.chat;

import dev.reins.agents.SignIn;
import dev.reins.client.Subscription;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.present.wording.Outcomes;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.Item;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.dialog.TextPrompt;
import dev.reins.terminal.text.Line;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Signing in from the chat. What was being opened or sent is tried again afterwards, once. */
public final class SignIns implements SignIn.Person {
    private final Chat chat;
    private @Nullable Thread underWay;

    SignIns(Chat chat) {
        this.chat = chat;
    }

    public boolean isUnderWay() {
        return underWay != null;
    }

    /** The agent turned a prompt away, which now waits in the queue. */
    void turnedAway(Tab tab, AgentErrorException error) {
        boolean again = tab.retried;
        AgentLink link = tab.link();
        tab.retried = true;
        chat.loop()
                .job(
                        () -> !again && link.signInUnattended(),
                        signedIn -> {
                            if (signedIn) {
                                tab.session().queue().resume();
                            } else {
                                offer(tab);
                            }
                        },
                        _ -> needed(tab, error));
    }

    void needed(Tab tab, AgentErrorException error) {
        chat.say(tab, Chat.Tone.WARNING, "The agent needs a sign-in. " + Outcomes.wordsOf(error));
        offer(tab);
    }

    private void offer(Tab tab) {
        if (methods(tab).isEmpty()) {
            chat.say(
                    tab,
                    Chat.Tone.QUIET,
                    "The agent offers no way to sign in from here. Use its own program, and then /reconnect.");
        } else {
            chat.dialogs().offer(picker(tab));
            chat.alert(tab, "A sign-in is needed");
        }
    }

    public List<Item<String>> methods(Tab tab) {
        AgentInfo agent = tab.agent();
        return (agent == null ? List.<AuthMethod>of() : agent.authMethods())
                .stream()
                        .filter(method -> method instanceof AuthMethod.Managed
                                || !(method instanceof AuthMethod.Unknown
                                        || tab.link().transport() instanceof RemoteAgent))
                        .map(method -> new Item<>(method.id(), method.name(), method.id(), false))
                        .toList();
    }

    public Dialog picker(Tab tab) {
        return new Picker<>("Sign in to " + tab.agentName, methods(tab), id -> start(tab, id))
                .onLeave(() -> chat.say(tab, Chat.Tone.QUIET, "/auth signs in."));
    }

    public void start(Tab tab, String methodId) {
        if (underWay != null) {
            throw new UsageException("A sign-in is under way. Esc gives it up.");
        }
        AgentLink link = tab.link();
        // An agent that signs in by itself may print an address or a code.
        Subscription relay = link.client()
                .on(
                        Event.Stderr.class,
                        stderr -> chat.loop().postEvent(() -> chat.print(tab, List.of(Line.of(stderr.line())))));
        underWay = chat.loop()
                .job(
                        () -> {
                            try (relay) {
                                link.signIn(methodId, chat.workbench());
                                relay.flush();
                                return link;
                            }
                        },
                        _ -> {
                            underWay = null;
                            chat.say(tab, Chat.Tone.GOOD, "Signed in.");
                            if (tab.isOpen()
                                    && link.client().state() != ClientState.DISCONNECTED
                                    && tab.phase == Tab.Phase.OPEN) {
                                tab.session().queue().resume();
                            } else {
                                chat.tabs().start(tab);
                            }
                        },
                        failure -> {
                            boolean givenUp = underWay == null || failure instanceof CancellationException;
                            underWay = null;
                            if (givenUp) {
                                chat.say(tab, Chat.Tone.QUIET, "Not signed in. /auth tries again.");
                            } else {
                                chat.failures().tell(tab, failure);
                            }
                        });
    }

    boolean giveUp() {
        Thread job = underWay;
        underWay = null;
        if (job != null) {
            job.interrupt();
        }
        return job != null;
    }

    /** The method has been chosen before the sign-in starts. */
    @Override
    public Optional<AuthMethod> choose(List<AuthMethod> methods) {
        return Optional.empty();
    }

    @Override
    public Map<String, String> enter(AuthMethod.Environment method) {
        Map<String, String> values = new HashMap<>();
        for (AuthMethod.Variable variable : method.variables()) {
            String title = method.name() + (method.link() == null ? "" : ": see " + method.link());
            String value = await(result -> chat.dialogs()
                    .open(new TextPrompt(title, variable.label(), variable.secret(), typed -> {
                        if (typed == null) {
                            result.cancel(false);
                        } else {
                            result.complete(typed);
                        }
                    })));
            if (variable.secret()) {
                chat.workbench().surroundings().masker().remember(value);
            }
            values.put(variable.name(), value.strip());
        }
        return values;
    }

    @Override
    public int run(ProcessBuilder login) {
        if (chat.isPlain()) {
            throw new NotSupportedException(
                    "This method needs the terminal to itself. Run `reins login` for this agent, and then start the chat again.");
        }
        return this.<Integer>await(result -> {
            try {
                result.complete(chat.screen().handOver(login));
            } catch (IOException e) {
                result.completeExceptionally(
                        new AcpException("The agent's sign-in cannot be started: " + e.getMessage() + "."));
            }
        });
    }

    /** From the sign-in's own thread. */
    private <T> T await(Consumer<CompletableFuture<T>> onLoop) {
        CompletableFuture<T> result = new CompletableFuture<>();
        chat.loop().post(() -> onLoop.accept(result));
        try {
            return result.get();
        } catch (InterruptedException e) {
            throw new CancellationException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
