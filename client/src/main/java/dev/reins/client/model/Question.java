package dev.reins.client.model;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that the agent waits to be told. It is resolved exactly once. */
public sealed interface Question {
    /** Unique within the client. */
    String id();

    /** The session that it belongs to, also when a subagent asks; null for a question outside any, as in a sign-in. */
    @Nullable
    String sessionId();

    /** What is asked, in plain text. */
    String title();

    /**
     * A request for permission: the agent's own, its request that Reins write a file or run a command, or a
     * connection from its sandbox to a new host.
     *
     * @param toolCall the call as it is known so far, if the request is about one
     * @param paths the files that the request names, as the agent spelled them
     * @param command the command line that it names
     * @param json the parameters as the agent sent them
     * @param reason why a person is asked, in a sentence; null if it is just that the mode does not grant it
     */
    record Permission(
            String id,
            @Nullable String sessionId,
            String title,
            @Nullable String description,
            ToolKind kind,
            Entry.@Nullable ToolCall toolCall,
            List<String> paths,
            @Nullable String command,
            List<Option> options,
            Json json,
            @Nullable String reason)
            implements Question {

        /** Whether it is the sandbox's question about a host. An agent's own request always names its session. */
        public boolean isAboutHost() {
            return json.fields().keySet().equals(Set.of("host"));
        }

        /** The option of this kind, if there is exactly one. Several are a choice that only a person can make. */
        public Optional<Option> only(String optionKind) {
            Option found = null;
            for (Option option : options) {
                if (option.kind().equals(optionKind)) {
                    if (found != null) {
                        return Optional.empty();
                    }
                    found = option;
                }
            }
            return Optional.ofNullable(found);
        }
    }

    /** A possible answer to a request for permission. Its kind is one of the four constants, or another word. */
    record Option(String id, String name, String kind) {
        /** Grants this request. */
        public static final String ALLOW_ONCE = "allow_once";

        /** Grants it, and has the agent stop asking about its like. */
        public static final String ALLOW_ALWAYS = "allow_always";

        /** Refuses this request. */
        public static final String REJECT_ONCE = "reject_once";

        /** Refuses it, and has the agent stop asking about its like. */
        public static final String REJECT_ALWAYS = "reject_always";

        /** Whether choosing it grants the request. */
        public boolean allows() {
            return kind.equals(ALLOW_ONCE) || kind.equals(ALLOW_ALWAYS);
        }
    }

    /** A form to fill in. */
    record Form(
            String id,
            @Nullable String sessionId,
            String title,
            @Nullable String description,
            List<Field> fields) implements Question {

        /**
         * The values to send: those given, and the default of each field that is left out.
         *
         * @throws IllegalArgumentException naming each value that is missing, unknown or against its field's rules
         */
        public Json complete(Map<String, ?> values) {
            Map<String, Json> given = new LinkedHashMap<>(Json.of(values).fields());
            Map<String, Json> completed = new LinkedHashMap<>();
            List<String> problems = new ArrayList<>();
            for (Field field : fields) {
                Json value = requireNonNullElse(given.remove(field.name()), field.defaultValue());
                field.problemWith(value).ifPresent(problem -> problems.add(field.name() + " " + problem));
                if (value.hasValue()) {
                    completed.put(field.name(), value);
                }
            }
            given.keySet().forEach(name -> problems.add(name + " is not a field of this form"));
            if (!problems.isEmpty()) {
                throw new IllegalArgumentException(String.join("; ", problems));
            }
            return Json.of(completed);
        }
    }

    /**
     * A request that the user open an address. Accepting says that they agreed to; Reins opens nothing by itself.
     *
     * @param flowId what {@link Event.UrlCompleted} will name
     */
    record Url(String id, @Nullable String sessionId, String title, String url, String flowId) implements Question {}
}
