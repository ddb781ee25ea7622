package dev.reins.server.calls;

import dev.reins.server.gate.Access;
import dev.reins.store.history.Sender;

/** Who makes a call, and the id of the session that it is about, which is empty if there is none. */
public record Caller(Access access, String session) {
    Sender sender() {
        return access.isOwner() ? Sender.OWNER : Sender.GUEST;
    }
}
