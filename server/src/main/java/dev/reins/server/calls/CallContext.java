package dev.reins.server.calls;

import static java.util.Objects.requireNonNull;

import dev.reins.server.view.SidebarView;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.ReachableSessions;
import dev.reins.store.history.History;
import dev.reins.store.masking.Masker;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The services and settings that all of the page's calls use.
 *
 * @param defaults what the hub's flags ask of a new session, with the hub's workspace as its {@code cwd}
 */
public record CallContext(SessionHost host, ReachableSessions live, SavedSessionIndex index, SessionRequest defaults) {
    public Workbench workbench() {
        return host.workbench();
    }

    public History history() {
        return workbench().history();
    }

    public Masker masker() {
        return workbench().masker();
    }

    public SidebarView sidebar() {
        return new SidebarView(host, live, index);
    }

    /** The folder that a person has typed; null if there is none. */
    @Nullable
    Path folder(String typed) {
        Path path = Mentions.path(
                typed, requireNonNull(defaults.cwd()), workbench().environment().userHome());
        return path != null && Files.isDirectory(path) ? path : null;
    }

    SessionController open(SessionPlan plan) {
        SessionController session = host.add(plan);
        session.start();
        return session;
    }

    SessionPlan plan(SessionRequest request) {
        return new Planner(workbench()).plan(request);
    }
}
