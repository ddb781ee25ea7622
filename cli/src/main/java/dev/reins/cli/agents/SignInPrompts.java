package dev.reins.cli.agents;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.SignIn;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** Asks the person at the terminal what {@code reins login} needs, and runs an agent's own sign-in program there. */
record SignInPrompts(Console console, ConsoleInput input, SignInMessages messages) implements SignIn.Person {

    @Override
    public Optional<AuthMethod> choose(List<AuthMethod> methods) {
        if (methods.size() == 1) {
            return Optional.of(methods.getFirst());
        }
        StringBuilder menu = new StringBuilder();
        for (int i = 0; i < methods.size(); i++) {
            AuthMethod method = methods.get(i);
            menu.append("\n  " + (i + 1) + "  " + SafeText.label(method.name(), 80) + " (--method "
                    + SafeText.label(method.id(), 80) + ")");
        }
        if (!input.isTerminal()) {
            throw new UsageException("The agent has several ways to sign in. Choose one:" + menu);
        }
        console.line(Console.Color.PLAIN, "?", "How do you want to sign in?" + menu);
        while (true) {
            String line = ask("Number, or nothing to give up", false);
            if (line.isEmpty()) {
                return Optional.empty();
            }
            for (int i = 0; i < methods.size(); i++) {
                AuthMethod method = methods.get(i);
                if (line.equals(String.valueOf(i + 1)) || line.equals(method.id())) {
                    return Optional.of(method);
                }
            }
        }
    }

    @Override
    public Map<String, String> enter(AuthMethod.Environment method) {
        if (method.link() != null) {
            messages.show("→", method.name() + ": see " + method.link());
        }
        Map<String, String> values = new HashMap<>();
        for (AuthMethod.Variable variable : method.variables()) {
            String name = variable.name();
            String label = variable.label().equals(name) ? name : variable.label() + " (" + name + ")";
            values.put(name, ask(label + (variable.optional() ? ", or nothing" : ""), variable.secret()));
        }
        return values;
    }

    private String ask(String prompt, boolean secret) {
        return requireNonNullElse(input.ask(prompt, secret), "");
    }

    /** The process shares Reins's process group, as it must to use the terminal, so Ctrl+C ends both. */
    @Override
    public int run(ProcessBuilder login) {
        String command =
                AgentCommand.of(console.masker().arguments(login.command())).toString();
        console.note("Running " + command);
        messages.mute(true);
        try {
            Process process = login.inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
            int status = process.onExit().join().exitValue();
            if (status == ExitCode.INTERRUPTED) {
                throw new CancellationException();
            }
            return status;
        } catch (IOException e) {
            throw new AcpException("Cannot start `" + command + "`: " + e.getMessage() + ".", e);
        } finally {
            messages.mute(false);
        }
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
            family.add(process.toHandle());
            family.forEach(ProcessHandle::destroy);
            process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
            family.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
