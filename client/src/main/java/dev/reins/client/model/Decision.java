package dev.reins.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a question was resolved.
 *
 * @param title what was asked
 * @param subject {@code permission}, {@code form}, {@code url}, or {@code host} for a connection from a sandbox
 * @param reason the rule or the interceptor that decided, the reviewer's rationale, or why it needed a person; null if the mode alone says so
 * @param action what a request for permission was about
 */
public record Decision(
        String questionId,
        String subject,
        String title,
        boolean granted,
        Decider by,
        @Nullable String reason,
        @Nullable Action action) {
    /**
     * What was granted or refused.
     *
     * @param entryId the tool call's entry; null where the agent asked Reins itself to use a file or run a command
     * @param paths where the files that the request named really are
     * @param optionKind the kind of the {@link Question.Option} that was chosen, if one was
     */
    public record Action(
            @Nullable String entryId,
            ToolKind kind,
            List<String> paths,
            @Nullable String command,
            @Nullable String optionKind) {}

    /** Who or what resolved a question. */
    public enum Decider {
        /** The approval mode. */
        POLICY,
        /** An allow or a deny rule. */
        RULE,
        /** A {@code PermissionInterceptor}, which the reason names. One that failed has refused. */
        INTERCEPTOR,
        /** The reviewer, which only ever grants. */
        REVIEWER,
        /** A permission that had just been granted covers it. */
        EARLIER_GRANT,
        /** An answer through this client. */
        PERSON,
        /** Another client in the room, which the reason names. */
        PEER,
        /** It needed a person and there was none, so the answer was no. */
        NOBODY,
        /** The turn was cancelled, or the session or the connection was closed. */
        CANCEL,
        /** The turn ended while it was open. */
        TURN_END,
        /** The agent withdrew it. */
        AGENT,
        /** The sandbox's policy, about a host or a file. */
        SANDBOX
    }
}
