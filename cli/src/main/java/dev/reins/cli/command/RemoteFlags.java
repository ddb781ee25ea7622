package dev.reins.cli.command;

import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.RemoteUrl;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the flags that choose a remote agent and a room, for every command that takes them. */
public final class RemoteFlags {
    public static final Set<Flag> FLAGS = Collections.unmodifiableSet(EnumSet.range(Flag.URL, Flag.ROLE));

    private RemoteFlags() {}

    /** The agent at {@code --url}, with {@code REINS_TOKEN}; null without that flag. Nothing is connected yet. */
    public static @Nullable RemoteAgent agent(Invocation call) {
        String url = call.value(Flag.URL);
        if (url == null && !seat(call.arguments()).isEmpty()) {
            throw new UsageException("A room is on a hub. Name that with --url.");
        }
        return url == null ? null : agent(call, url);
    }

    /** The same for a URL that stands elsewhere on the command line. */
    public static RemoteAgent agent(Invocation call, String url) {
        return new RemoteUrl(url, seat(call.arguments())).withToken(call.environment());
    }

    public static RemoteUrl.RoomSeat seat(Arguments arguments) {
        return new RemoteUrl.RoomSeat(
                arguments.value(Flag.ROOM),
                arguments.value(Flag.PEER_ID),
                arguments.value(Flag.PEER_NAME),
                arguments.value(Flag.ROLE));
    }
}
