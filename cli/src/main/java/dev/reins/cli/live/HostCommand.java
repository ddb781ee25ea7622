package dev.reins.cli.live;

import dev.reins.cli.command.Signals;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.owner.DetachedHost;
import dev.reins.sessions.wire.HostSetup;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import dev.reins.store.live.Owner;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * {@code reins host}, which only Reins itself runs. It reads a {@link HostSetup} on stdin, writes its {@link Owner} to stdout, and
 * then serves windows until its last session has ended.
 */
public final class HostCommand {
    public static final String NAME = "host";

    private HostCommand() {}

    public static int run(Console console) {
        try {
            if (console.pipedInput() == null) {
                throw new UsageException("`reins host` is for Reins itself. `reins start` starts one.");
            }
            HostSetup setup = ValueCodec.read(new DataInputStream(System.in), HostSetup.class);
            AtomicReference<Consumer<String>> warnings = new AtomicReference<>(console::warning);
            ProcessEnvironment environment =
                    environment(setup, console, message -> warnings.get().accept(message));
            try (Trace trace = setup.trace() == null
                            ? null
                            : Trace.appendingTo(
                                    setup.trace(), environment.clock(), console.masker(), environment::warn);
                    DetachedHost host = new DetachedHost(
                            environment,
                            builder -> trace == null ? builder : builder.recorder(trace),
                            ChatWindow.sharing(),
                            DetachedHost.LINGER)) {
                warnings.set(host::warn);
                Thread.setDefaultUncaughtExceptionHandler((_, fault) -> host.warn(FailureText.details(fault)));
                Signals.onStop(_ -> host.stop());
                DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
                ValueCodec.write(out, Owner.class, host.owner(), null);
                out.close();
                Threads.daemon("reins-jars", HostCommand::openAllJars);
                host.run();
            }
            return ExitCode.OK;
        } catch (IOException e) {
            throw new AcpException("The host cannot start: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    private static ProcessEnvironment environment(HostSetup setup, Console console, Consumer<String> warnings) {
        console.masker().rememberSecretsAmong(setup.addedEnv());
        Map<String, String> env = new HashMap<>(System.getenv());
        env.putAll(setup.addedEnv());
        return new ProcessEnvironment(
                Folders.of(env, ProcessEnvironment.userHome(env)),
                env,
                setup.addedEnv(),
                setup.settings(),
                setup.trace() == null ? List.of() : List.of(setup.trace()),
                setup.offline(),
                Clock.systemUTC(),
                console.masker(),
                warnings);
    }

    /** The JVM opens a jar when it first needs a class of it. One that is open stays readable when an upgrade removes the file. */
    private static void openAllJars() {
        var _ = ClassLoader.getSystemResource("no-such-resource");
    }
}
