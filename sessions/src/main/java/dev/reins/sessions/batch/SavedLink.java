package dev.reins.sessions.batch;

import dev.reins.automation.Driver;
import dev.reins.client.AcpClient;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentLink;
import dev.reins.sessions.plan.LiveSessions;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives the driver a session as every face has it: under the settings, and saved. Its agent serves no other. */
final class SavedLink implements Driver.Link {
    private final Workbench workbench;
    private final Plan plan;
    private final Path workspace;
    private final Consumer<Session> onOpen;
    private final LiveSessions sessions;
    private final AgentLink link;
    private volatile @Nullable OpenSession opened;

    SavedLink(Workbench workbench, Plan plan, Path workspace, Recorder recorder, Consumer<Session> onOpen) {
        this.workbench = workbench;
        this.plan = plan;
        this.workspace = workspace;
        this.onOpen = onOpen;
        sessions = new LiveSessions(workbench, builder -> builder.recorder(recorder));
        link = sessions.linkFor(plan);
    }

    @Nullable
    String savedId() {
        OpenSession open = opened;
        return open == null ? null : open.savedId();
    }

    String agentName() {
        return plan.agentName(link.agent());
    }

    @Override
    public AcpClient client() {
        return link.client();
    }

    @Override
    public Path workspace() {
        return workspace;
    }

    @Override
    public Session open() {
        OpenSession open = sessions.open(plan, link);
        opened = open;
        onOpen.accept(open.session());
        return open.session();
    }

    @Override
    public void setOption(Session session, String option, String value) {
        plan.defaults().set(session, option, value, workbench.surroundings().warnings());
    }

    @Override
    public boolean signIn() {
        return link.signInUnattended();
    }

    @Override
    public String mask(String text) {
        return workbench.surroundings().masker().text(text);
    }

    @Override
    public void close() {
        sessions.close();
    }
}
