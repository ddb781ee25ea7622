package dev.reins.testkit.demo;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.ScriptedAgent;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * A demo agent, {@code reins-demo}, that speaks ACP v1 or v2 as the client offers. It has no model: the first of the
 * words {@code hello}, {@code permission}, {@code form}, {@code slow}, {@code plan}, {@code tools}, {@code subagent} and
 * {@code fail} in a prompt chooses a canned turn.
 *
 * <p>It writes only into its state directory, which it creates on first use and which several processes may share.
 */
public final class DemoAgent {
    private DemoAgent() {}

    /** Serves one client on this thread. At the end of the input it cancels its turns, closes both streams and returns. */
    public static void serve(Path stateDirectory, InputStream in, OutputStream out) {
        agent(stateDirectory).serve(in, out);
    }

    /** As {@link #serve(Path, InputStream, OutputStream)}, with one fault planted. */
    public static void serve(Path stateDirectory, InputStream in, OutputStream out, Fault fault) {
        FaultInjector saboteur = new FaultInjector(fault);
        serve(stateDirectory, saboteur.tamper(in), saboteur.tamper(out));
    }

    /** A transport on which every connection reaches a fresh demo agent in this process. A sandbox holds its terminals. */
    public static Transport inProcess(Path stateDirectory) {
        return new Transport() {
            @Override
            public Channel open(Receiver receiver) {
                return agent(stateDirectory).open(receiver);
            }

            @Override
            public Transport confinedBy(Confinement sandbox) {
                return this;
            }
        };
    }

    private static ScriptedAgent agent(Path stateDirectory) {
        return ScriptedAgent.playing(peer -> new DemoRouter(peer, new DemoStore(stateDirectory)).run());
    }
}
