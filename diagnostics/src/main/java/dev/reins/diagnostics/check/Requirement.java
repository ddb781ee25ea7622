package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.Requirement.RequirementLevel.MUST;
import static dev.reins.diagnostics.check.Requirement.RequirementLevel.SHOULD;

import dev.reins.client.conventions.Words;
import org.jspecify.annotations.Nullable;

/**
 * The requirements that are checked, in the order of the report. A level is that of the protocol's documentation and schemas, or of JSON-RPC. What
 * those describe without a keyword, and what is still a draft, is a SHOULD.
 */
public enum Requirement {
    INITIALIZE_ANSWER(MUST, "Answers initialize with a version of the protocol"),
    INITIALIZE_VERSION(MUST, "Meets an offer of an unknown version with its latest"),
    INITIALIZE_INFO(SHOULD, MUST, "Gives its name and version"),
    SESSION_NEW(MUST, "Opens a session"),
    SESSION_UNIQUE(MUST, "Gives each session an id of its own"),
    SESSION_UNKNOWN(SHOULD, "Refuses a prompt for a session that does not exist"),
    PROMPT_ENDS(MUST, "Ends a turn with a stop reason"),
    PROMPT_LINK(MUST, "Takes a resource link in a prompt"),
    PROMPT_ORDER(SHOULD, null, "Sends a turn's content before its end"),
    PROMPT_ACCEPTED(null, MUST, "Reports the user's message in an update"),
    PROMPT_RUNNING(null, MUST, "Reports the state running"),
    CANCEL_REASON(MUST, "Ends a cancelled turn with the stop reason cancelled"),
    CANCEL_ORDER(MUST, "Sends a cancelled turn's content before its end"),
    OPTIONS_SET(MUST, "Answers the setting of an option with all options"),
    MODE_SET(SHOULD, null, "Takes a mode that it offers"),
    LIST_ANSWER(MUST, "Lists its sessions"),
    LIST_COMPLETE(SHOULD, "Lists a session that has had a turn"),
    LIST_EMPTY(MUST, "Lists nothing for a folder that has no session"),
    LIST_CURSOR(SHOULD, "Refuses an invalid cursor"),
    FORK_ANSWER(SHOULD, "Forks a session under a new id"),
    CLOSE_ANSWER(MUST, "Closes a session"),
    LOAD_REPLAY(MUST, "Replays the conversation before it answers a load"),
    LOAD_MARKER(null, MUST, "Ends the replay with replay_complete"),
    RESUME_QUIET(MUST, "Resumes a session without a replay"),
    DELETE_ANSWER(MUST, "Deletes a session"),
    DELETE_UNLISTED(SHOULD, "No longer lists a deleted session"),
    DELETE_AGAIN(SHOULD, "Lets a deleted session be deleted again"),
    EXTENSION_REQUEST(SHOULD, "Answers an unknown method with -32601"),
    EXTENSION_NOTIFICATION(SHOULD, "Ignores an unknown notification"),
    EXTENSION_NAMES(SHOULD, "Starts its own methods with an underscore"),
    RPC_ANSWERS(MUST, "Answers every request"),
    RPC_IDS(MUST, "Answers only open requests, by their exact id"),
    RPC_FORM(MUST, "Sends well-formed JSON-RPC 2.0"),
    WIRE_MESSAGES(MUST, "Writes only messages, one to a line"),
    WIRE_UTF8(MUST, "Writes UTF-8"),
    SCHEMA_RESULTS(MUST, "Sends results that fit the schema"),
    SCHEMA_CALLS(MUST, "Sends updates and requests that fit the schema"),
    PATHS_ABSOLUTE(MUST, "Sends absolute paths"),
    UPDATES_SESSION(SHOULD, "Sends updates only for sessions that exist"),
    CLIENT_CAPABILITIES(MUST, "Uses nothing that the client did not offer");

    /** How binding a requirement is. */
    public enum RequirementLevel {
        MUST,
        SHOULD
    }

    private final @Nullable RequirementLevel inV1;
    private final @Nullable RequirementLevel inV2;
    private final String text;

    Requirement(RequirementLevel level, String text) {
        this(level, level, text);
    }

    Requirement(@Nullable RequirementLevel inV1, @Nullable RequirementLevel inV2, String text) {
        this.inV1 = inV1;
        this.inV2 = inV2;
        this.text = text;
    }

    /** Its name in a report, such as {@code cancel.reason}. */
    public String id() {
        return Words.of(this).replace('_', '.');
    }

    public String text() {
        return text;
    }

    /** Null if that version of the protocol does not have it. */
    @Nullable
    RequirementLevel level(int version) {
        return version == 2 ? inV2 : inV1;
    }
}
