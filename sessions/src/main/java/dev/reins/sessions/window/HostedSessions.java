package dev.reins.sessions.window;

import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.window.OwnerConnection.Attachment;
import dev.reins.sessions.wire.OpenRequest;
import dev.reins.sessions.wire.SessionSnapshot;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.sessions.wire.WindowChannel;
import dev.reins.store.live.Owner;
import dev.reins.store.live.OwnerRequest;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Opens one window's sessions in a host, which it starts when there is none. Any thread may use it. */
public final class HostedSessions {
    private final Workbench workbench;
    private final HostLauncher launcher;
    private final Face face;
    private @Nullable Owner own;

    public HostedSessions(Workbench workbench, HostLauncher launcher, Face face) {
        this.workbench = workbench;
        this.launcher = launcher;
        this.face = face;
    }

    /**
     * Returns at once, with a session that has not started. The host plans the request again, since a plan is no plain value.
     *
     * @param beside a session whose host to use, so that the two can share their agent
     */
    public RemoteSession open(SessionPlan plan, @Nullable String name, @Nullable RemoteSession beside) {
        OpenRequest request = new OpenRequest(plan.request(), face, name);
        Owner preferred = beside == null ? null : beside.host();
        var initial = new SessionSnapshot(
                SessionStatus.starting(face, plan),
                new SessionStatus.WorkProgress(null, null, null),
                plan.outline(),
                Instant.now(),
                workbench.masker().share());
        var connection = new OwnerConnection(() -> connect(request, preferred), initial, workbench.masker(), () -> {});
        return new RemoteSession(workbench, connection, false);
    }

    private synchronized Attachment connect(OpenRequest request, @Nullable Owner preferred) throws IOException {
        Owner running = preferred != null ? preferred : own;
        if (running != null) {
            try {
                return ask(running, request);
            } catch (IOException ended) {
                // It has ended with its last session.
            }
        }
        own = launcher.launch();
        return ask(own, request);
    }

    private static Attachment ask(Owner host, OpenRequest request) throws IOException {
        WindowChannel channel = new WindowChannel(OwnerRequest.OPEN.connect(host, ""));
        ValueCodec.write(channel.out, OpenRequest.class, request, null);
        channel.out.flush();
        // Planning may wait for the user to unlock the keychain.
        return Attachment.of(host, channel, Threads.FOREVER);
    }
}
