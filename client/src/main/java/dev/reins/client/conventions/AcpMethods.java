package dev.reins.client.conventions;

/**
 * The names of ACP's methods. Each comment gives the sender, the kind of message and the protocol versions that have it. The
 * methods that a room adds are in {@link RoomMethods}.
 */
public final class AcpMethods {
    public static final String INITIALIZE = "initialize"; // client request, v1 and v2
    public static final String AUTHENTICATE = "authenticate"; // client request, v1
    public static final String LOGOUT = "logout"; // client request, v1
    public static final String AUTH_LOGIN = "auth/login"; // client request, v2
    public static final String AUTH_LOGOUT = "auth/logout"; // client request, v2
    public static final String PROVIDERS_SET = "providers/set"; // client request, unstable

    public static final String SESSION_NEW = "session/new"; // client request, v1 and v2
    public static final String SESSION_LOAD = "session/load"; // client request, v1
    public static final String SESSION_RESUME = "session/resume"; // client request, v1 and v2
    public static final String SESSION_FORK = "session/fork"; // client request, unstable
    public static final String SESSION_LIST = "session/list"; // client request, v1 and v2
    public static final String SESSION_CLOSE = "session/close"; // client request, v1 and v2
    public static final String SESSION_DELETE = "session/delete"; // client request, v1 and v2
    public static final String SESSION_PROMPT = "session/prompt"; // client request, v1 and v2
    public static final String SESSION_CANCEL = "session/cancel"; // client notification, v1 and v2
    public static final String SET_CONFIG_OPTION = "session/set_config_option"; // client request, v1 and v2
    public static final String SET_MODE = "session/set_mode"; // client request, v1
    public static final String SET_MODEL = "session/set_model"; // client request, an extension

    public static final String SESSION_UPDATE = "session/update"; // agent notification, v1 and v2
    public static final String REQUEST_PERMISSION = "session/request_permission"; // agent request, v1 and v2
    public static final String ELICITATION_CREATE = "elicitation/create"; // agent request, v1 and v2
    public static final String ELICITATION_COMPLETE = "elicitation/complete"; // agent notification, v1 and v2
    public static final String READ_TEXT_FILE = "fs/read_text_file"; // agent request, v1
    public static final String WRITE_TEXT_FILE = "fs/write_text_file"; // agent request, v1
    public static final String TERMINAL_CREATE = "terminal/create"; // agent request, v1
    public static final String TERMINAL_OUTPUT = "terminal/output"; // agent request, v1
    public static final String TERMINAL_WAIT_FOR_EXIT = "terminal/wait_for_exit"; // agent request, v1
    public static final String TERMINAL_KILL = "terminal/kill"; // agent request, v1
    public static final String TERMINAL_RELEASE = "terminal/release"; // agent request, v1

    public static final String CANCEL_REQUEST = "$/cancel_request"; // either side's notification, v1 and v2

    public static final String SESSION_STEERING = "_session/steering"; // client request, an extension
    public static final String TOOL_CALL_CANCEL = "tool_call/cancel"; // client request, v2
    public static final String TERMINAL_CANCEL = "terminal/cancel"; // client request, v2
    public static final String SESSION_ATTACH = "session/attach"; // client request, an extension
    public static final String SESSION_DETACH = "session/detach"; // client request, an extension

    private AcpMethods() {}
}
