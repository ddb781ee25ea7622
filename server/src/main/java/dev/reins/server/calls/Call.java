package dev.reins.server.calls;

import dev.reins.server.gate.Access;
import dev.reins.store.history.Sender;

/** The context of one call: who makes it, and the id of its session, which is empty if it is about none. */
public record Call(Access access, String session) {
    Sender sender() {
        return access.isOwner() ? Sender.OWNER : Sender.GUEST;
    }
}
