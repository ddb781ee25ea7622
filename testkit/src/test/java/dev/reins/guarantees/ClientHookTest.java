package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.AcpClient;
import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.SessionSetup;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work around the steps of a connection. */
class ClientHookTest extends PipedClient {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    private interface Spy {
        void saw(String method) throws Throwable;
    }

    private void spy(Spy spy) {
        builder.hook((Hook) Proxy.newProxyInstance(
                Hook.class.getClassLoader(), new Class<?>[] {Hook.class}, (proxy, method, args) -> {
                    spy.saw(method.getName());
                    return InvocationHandler.invokeDefault(proxy, method, args);
                }));
    }

    @BothVersions
    void eachStepHasItsHooksOnceAndAFaultAfterAStepChangesNothing(int version) {
        spy(method -> {
            if (!method.startsWith("before") || method.equals("beforeDisconnect")) {
                throw new AssertionError(method);
            }
        });
        spy(calls::add);
        connect(version, CAPABLE);
        var signedIn = client.authenticateAsync("key");
        agent.answer(agent.next(), EMPTY);
        done(signedIn);
        session = newSession(EMPTY);
        finish(prompt("go"));
        client.close();
        client.close();

        assertThat(String.join(" ", calls))
                .isEqualTo(
                        "beforeConnect afterConnect beforeInitialize afterInitialize beforeAuthenticate afterAuthenticate"
                                + " beforeSession afterSession beforePrompt turnBegan afterPrompt"
                                + " beforeDisconnect afterDisconnect");
    }

    @Test
    void theFreshStartForV1IsPartOfOneHandshake() {
        spy(calls::add);
        build(2);
        var connected = client.connectAsync();
        nextConnection().answer(agent.expect("initialize"), json("{protocolVersion:1}"));
        nextConnection().initialize();
        done(connected);
        assertThat(calls).containsExactly("beforeConnect", "afterConnect", "beforeInitialize", "afterInitialize");
    }

    @ParameterizedTest
    @ValueSource(strings = {"beforeConnect", "beforeInitialize"})
    void aFaultBeforeTheHandshakeLeavesTheClientDisconnected(String step) {
        spy(method -> {
            if (method.equals(step)) {
                throw new AssertionError("not today");
            }
        });
        spy(calls::add);
        build(1);
        assertFails(client.connectAsync()).isInstanceOf(AcpException.class).hasRootCauseMessage("not today");
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
        assertThat(calls).doesNotContain(step, "afterInitialize");
        assertThat(calls.contains("afterDisconnect")).isEqualTo(calls.contains("afterConnect"));
    }

    @Test
    void aFaultBeforeASignInOrASessionSendsNothing() {
        spy(method -> {
            if (method.matches("before(Authenticate|Session)")) {
                throw new IllegalStateException("not today");
            }
        });
        connect(1, CAPABLE);
        assertFails(client.authenticateAsync("key")).hasMessageContainingAll("sign-in was not sent", "not today");
        assertFails(client.newSessionAsync(setup())).hasMessageContainingAll("session was not opened", "not today");
        assertThat(sent("authenticate")).isEmpty();
        assertThat(sent("session/new")).isEmpty();
    }

    @Test
    void aHookChangesTheSetUpAndMayPromptTheNewSession() throws Exception {
        Path inner = Files.createDirectory(workspace.resolve("inner"));
        builder.hook(new Hook() {
            @Override
            public SessionSetup beforeSession(AcpClient client, SessionSetup setup) {
                return SessionSetup.in(inner);
            }

            @Override
            public void afterSession(AcpClient client, Session session) {
                session.prompt("house rules").await();
            }
        });
        connect(1, EMPTY);
        var opened = client.newSessionAsync(setup());
        agent.newSession();
        assertThat(agent.cwd()).isEqualTo(inner.toString());
        assertThat(nextPrompt()).isEqualTo("house rules");
        assertThat(opened).isNotDone();
        agent.end();
        assertThat(done(opened).setup().cwd()).isEqualTo(inner);
    }

    @Test
    void aCloseFreesTheCallThatAStuckHookHolds() {
        Semaphore never = new Semaphore(0);
        spy(method -> {
            calls.add(method);
            if (method.equals("beforeSession")) {
                never.acquireUninterruptibly();
            }
        });
        connect(1, EMPTY);
        var opened = client.newSessionAsync(setup());
        eventually(() -> assertThat(calls).contains("beforeSession"));
        client.close();
        assertFails(opened).hasMessageContaining("disconnected");
        never.release();
    }

    @Test
    void cancellingACallInterruptsItsHook() {
        spy(method -> {
            calls.add(method);
            try {
                new CountDownLatch(method.equals("beforeConnect") ? 1 : 0).await();
            } catch (InterruptedException e) {
                calls.add("interrupted");
            }
        });
        build(1);
        var connected = client.connectAsync();
        eventually(() -> assertThat(calls).isNotEmpty());
        connected.cancel(true);
        eventually(() -> assertThat(calls).containsExactly("beforeConnect", "interrupted"));
        eventually(() -> assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED));
    }

    @Test
    void aHookMayRestartAnAgentThatCrashed() {
        spy(method -> {
            calls.add(method);
            if (method.equals("afterDisconnect") && calls.size() == 5) {
                client.restart();
                calls.add("restarted");
            }
        });
        connect(1, EMPTY);
        agent.hangUp();
        nextConnection().initialize();
        eventually(() -> assertThat(calls).endsWith("afterInitialize", "restarted"));
        assertThat(calls).doesNotContain("beforeDisconnect");
    }

    @ParameterizedTest
    @ValueSource(strings = {"beforeConnect", "afterConnect", "beforeInitialize"})
    void aHookMayCloseTheClient(String step) {
        spy(method -> {
            if (method.equals(step) || method.endsWith("Disconnect")) {
                client.close();
            }
        });
        build(1);
        assertFails(client.connectAsync()).isInstanceOf(AcpException.class);
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
    }
}
