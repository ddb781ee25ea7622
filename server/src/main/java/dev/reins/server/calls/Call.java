package dev.reins.server.calls;

import dev.reins.client.json.Json;
import dev.reins.server.gate.Access;
import dev.reins.store.input.UsageException;
import org.jspecify.annotations.Nullable;

/** What a window sent, and who is behind it. A missing argument is a {@link UsageException}. */
public record Call(Json args, Access access) {
    public String text(String name) {
        String text = args.get(name).string();
        if (text == null) {
            throw missing(name);
        }
        return text;
    }

    /** Null if it is missing or empty. */
    public @Nullable String optional(String name) {
        String text = args.get(name).string("");
        return text.isEmpty() ? null : text;
    }

    public int number(String name) {
        Long number = args.get(name).integer();
        if (number == null) {
            throw missing(name);
        }
        return Math.clamp(number, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public boolean flag(String name) {
        return args.get(name).isTrue();
    }

    /** The id of the session that it is about. */
    public String session() {
        return text("session");
    }

    private static UsageException missing(String name) {
        return new UsageException("The call lacks its " + name + ". Reload the page.");
    }
}
