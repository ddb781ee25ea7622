package dev.reins.sessions.batch;

import dev.reins.automation.Driver;
import dev.reins.automation.Task;
import dev.reins.automation.report.SharedSnapshots;
import dev.reins.changes.LedgerOptions;
import dev.reins.client.AcpClient;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.owner.HeadlessServer;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Ledgers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Gives the driver a session as every face has it: under its controller and the settings, and saved. Its agent serves no other. */
final class SessionLink implements Driver.Link, SharedSnapshots {
    private final SessionHost host;
    private final HeadlessServer server;
    private final LocalSession session;
    private final Path workspace;
    private final Consumer<Session> onOpen;

    SessionLink(
            Workbench workbench,
            SessionPlan plan,
            Path workspace,
            Recorder recorder,
            Consumer<Session> onOpen,
            Runnable onStop) {
        this.workspace = workspace;
        this.onOpen = onOpen;
        host = new SessionHost(workbench, Face.HEADLESS, builder -> builder.recorder(recorder));
        session = host.add(plan);
        session.leaveSnapshotsToCaller();
        session.work().onInterrupt(onStop);
        server = new HeadlessServer(host);
    }

    SessionStatus status() {
        return session.status();
    }

    @Override
    public AcpClient client() {
        return session.process().client();
    }

    @Override
    public Path workspace() {
        return workspace;
    }

    @Override
    public Session open() {
        Session opened = session.openNow().session();
        onOpen.accept(opened);
        return opened;
    }

    /** The plan has the task's options. */
    @Override
    public TurnResult runTurn(Session opened, Task task, CompletableFuture<?> stop) {
        return session.prompts().runTurn(Prompt.of(task.prompt()), stop);
    }

    @Override
    public String mask(String text) {
        return host.workbench().masker().text(text);
    }

    @Override
    public LedgerOptions snapshotOptions() {
        return new Ledgers(host.workbench()).patchOptions();
    }

    @Override
    public void keepSnapshots(Path store) throws IOException {
        String id = status().savedId();
        if (id != null && new Ledgers(host.workbench()).whyOff(workspace) == null) {
            PrivateFiles.rename(store, host.workbench().history().snapshots(id));
        }
    }

    @Override
    public void close() {
        try (server) {
            host.close();
        }
    }
}
