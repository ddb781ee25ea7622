package dev.reins.client.timeline;

import dev.reins.client.json.Json;

/** The records of what an application says about a conversation. They are part of the journal's format. */
public final class Annotations {
    static final String TITLE = "_reins/title";
    static final String SUMMARY = "_reins/summary";
    static final String DROPPED = "_reins/dropped";

    /** Stands in the place of an update that an interceptor dropped, so that a room's count of updates still holds. */
    public static final Json DROPPED_UPDATE = Json.object("sessionUpdate", DROPPED);

    private Annotations() {}

    public static Json title(String title) {
        return update(Json.object("sessionUpdate", TITLE, "title", title));
    }

    public static Json summary(int turn, String text) {
        return update(Json.object("sessionUpdate", SUMMARY, "turn", turn, "text", text));
    }

    private static Json update(Json update) {
        return Json.object("type", LocalEvents.UPDATE, "update", update);
    }
}
