package dev.reins.server;

import dev.reins.server.access.HttpError;
import dev.reins.server.room.SharedRoom;
import dev.reins.server.transport.AcpRoute;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;

/** Answers 403 to a new connection that is not for the shared room. The room itself could only close it afterwards. */
final class RoomFilter extends Handler.Abstract {
    private final SharedRoom room;

    RoomFilter(SharedRoom room) {
        this.room = room;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        if (Request.getPathInContext(request).equals(AcpRoute.PATH)
                && !request.getHeaders().contains("Acp-Connection-Id")) {
            Fields query = Request.extractQueryParameters(request);
            if (!room.key().equals(query.getValue("room")) && !room.key().equals(query.getValue("session"))) {
                throw new HttpError(403, room.otherRoomRefusal());
            }
        }
        return false;
    }
}
