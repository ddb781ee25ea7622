package dev.reins.sessions.side;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.confinement.ReadOnlyFolders;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.confinement.SessionSandbox;
import dev.reins.store.history.LastChoices;
import dev.reins.store.home.ProcessEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Has an agent answer one prompt in a workspace that it may only read, in a process and a session of its own. It is granted reads and
 * nothing else, gets no MCP server, and finds the repository read-only. Nothing of it is recorded.
 *
 * @param directories the session's additional ones
 * @param rules the user's, of which those that allow are not used
 */
public record ReadOnlyAgent(
        SideAgent.SideAgentSpec spec,
        Path workspace,
        List<Path> directories,
        List<Rule> rules,
        ProcessEnvironment environment) {
    /**
     * Blocks until the turn has ended.
     *
     * @param progress hears the title of each tool call
     * @param stopped stops the agent, with a {@link CancellationException}, if it completes
     * @throws AcpException if the turn does not end well
     */
    public String ask(String prompt, Consumer<String> progress, CompletableFuture<?> stopped) {
        List<Rule> limits = rules.stream()
                .filter(rule -> rule.effect() != Rule.Effect.ALLOW)
                .toList();
        Function<Path, SandboxBuilder> described = spec.sandbox();
        SessionSandbox sandbox = described == null
                ? null
                : new SessionSandbox(
                        SandboxMode.READ_ONLY,
                        () -> described
                                .apply(workspace)
                                .readOnlyDirectories(directories)
                                .rules(limits));
        boolean isLocal = spec.transport() instanceof Agent || spec.transport() instanceof AgentCommand;
        ReadOnlyFolders readOnly = sandbox == null && isLocal
                ? ReadOnlyFolders.of(
                        Stream.concat(Stream.of(workspace), directories.stream())
                                .toList(),
                        environment)
                : null;
        AcpClientBuilder builder = AcpClient.builder()
                .agent(new AbortingTransport(
                        readOnly == null ? spec.transport() : spec.transport().confinedBy(readOnly)))
                .protocol(spec.protocol())
                .permissions(Policy.reads().withRules(limits))
                .serveFiles(isLocal, false)
                .serveTerminals(false);
        try (sandbox;
                AcpClient client = (sandbox == null ? builder : builder.sandbox(sandbox)).build()) {
            var _ = stopped.thenRunAsync(client::close, Thread::startVirtualThread);
            client.connect();
            if (isLocal && sandbox == null && readOnly == null) {
                String why =
                        "cannot be given a read-only workspace here, for which `reins doctor` says what is missing";
                if (client.agent().neverAsks()) {
                    throw new AcpException("The agent never asks for permission, and " + why + ".");
                }
                spec.warnings().accept(why + ". It is refused whatever it asks to change.");
            }
            return SignIn.unattended(
                    spec.transport(), client, () -> converse(client.newSession(workspace), prompt, progress));
        } catch (AcpException e) {
            throw stopped.isDone() ? new CancellationException("The review was stopped.") : e;
        }
    }

    private String converse(Session session, String prompt, Consumer<String> progress) {
        if (spec.model() != null) {
            session.setOption(ConfigOption.MODEL, spec.model());
        }
        if (session.state().option(ConfigOption.MODE).orElse(null) instanceof ConfigOption.Select mode) {
            List<String> cautious = mode.choices().stream()
                    .filter(LastChoices::isCautious)
                    .map(Choice::value)
                    .toList();
            if (!cautious.isEmpty() && !cautious.contains(mode.value())) {
                session.setOption(mode.id(), cautious.getFirst());
            }
        }
        session.on(Event.EntryChanged.class, changed -> {
            if (changed.entry() instanceof Entry.ToolCall call) {
                progress.accept(call.title());
            }
        });
        TurnResult result = session.prompt(prompt).await();
        if (!result.stopReason().equals(StopReason.END_TURN)) {
            throw new AcpException("The agent stopped early (" + result.stopReason()
                    + "), as some do once they are refused a command or an edit.");
        }
        return result.text();
    }
}
