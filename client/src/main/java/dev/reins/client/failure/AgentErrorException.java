package dev.reins.client.failure;

import dev.reins.client.json.Json;

/** The agent answered with an error. The message shows its code, text and data, and the tail of its stderr. */
public final class AgentErrorException extends AcpException {
    private static final long serialVersionUID = 1L;
    private static final int SIGN_IN_NEEDED = -32000;
    private static final int SHOWN_CHARS = 4000;

    private final int code;
    private final transient Json error;

    /**
     * Describes an error reply.
     *
     * @param method what the agent was asked
     * @param error the JSON-RPC error, in whatever shape it came
     * @param stderr the tail of the agent's stderr
     */
    public AgentErrorException(String method, Json error, String stderr) {
        super(describe(method, error), stderr);
        this.code = (int) error.get("code").integer(0);
        this.error = error;
    }

    private static String describe(String method, Json error) {
        Json code = error.get("code");
        Json data = error.get("data");
        return "The agent answered " + method + " with " + (code.hasValue() ? "error " + code : "an error") + ": "
                + shown(error.get("message").hasValue() ? error.get("message") : error)
                + (data.hasValue() ? "\nDetails: " + shown(data) : "");
    }

    private static String shown(Json value) {
        String text = value.isString() ? value.string("") : value.toString();
        return text.length() <= SHOWN_CHARS ? text : text.substring(0, SHOWN_CHARS) + "…";
    }

    /** The JSON-RPC error code, or 0 if the agent gave none. */
    public int code() {
        return code;
    }

    /** The error's {@code data}, of any type. */
    public Json data() {
        return error.get("data");
    }

    /** The whole error, in whatever shape it came. */
    public Json error() {
        return error;
    }

    /** Whether the agent wants the user to sign in first. */
    public boolean needsSignIn() {
        return code == SIGN_IN_NEEDED;
    }
}
