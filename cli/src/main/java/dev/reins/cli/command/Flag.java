package dev.reins.cli.command;

import dev.reins.client.conventions.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every flag, in the order of the help. A flag means the same to each command that takes it. */
public enum Flag {
    AGENT("ID", "An agent from `reins agents`"),
    DEMO(null, "Use the built-in demo agent, which needs no account"),
    URL("URL", "A remote agent or a hub: ws(s):// for WebSocket, http(s):// for Streamable HTTP"),
    ROOM("KEY", "Join this room of the hub"),
    PEER_ID("ID", "Your id in the room (default: a random one)"),
    PEER_NAME("NAME", "What the others in the room see of you"),
    ROLE("LABEL", "A label for you in the room; it grants nothing"),
    LOCAL_WORKSPACE(null, "The remote agent works on this machine's files: serve them, and take snapshots"),
    PROTOCOL("1|2", "The version of ACP to offer (default 1)"),
    SESSION("ID", "A session, by its name or a unique start of its id"),
    CONTINUE(null, "Go on with the latest session in the workspace; -c for short"),
    FORK(null, "Go on in a copy of that session, and leave it as it is"),
    CONTEXT_FORK(null, "The same, but the agent starts afresh from a briefing"),
    TEMPLATE("ID", "Start from a template in the settings"),
    CWD("DIR", "The workspace (default: the current folder)", "REINS_CWD"),
    WORKTREE(null, "Work in a new git worktree of the workspace; see `reins worktree`"),
    NAME("NAME", "The new worktree's branch (default: reins/ID)"),
    BASE("REF", "The branch, tag or commit that a new worktree starts from (default: HEAD)"),
    ADD_DIR("DIR", "A further folder that the agent may use; repeatable"),
    MODEL("NAME", "The agent's model"),
    MODE("NAME", "The agent's mode"),
    EFFORT("LEVEL", "The agent's reasoning effort"),
    SET("ID=VALUE", "Any other option of the agent's; repeatable"),
    ATTACH("FILE", "Send a file with the prompt; repeatable"),
    SANDBOX(null, "Confine the agent: its files, its variables and the network"),
    NO_SANDBOX(null, "Do not confine it, whatever the settings or the session's past say"),
    APPROVE(
            "MODE",
            "What to grant: ask (default), reads, edits, review, auto (in a sandbox), all or none",
            "REINS_APPROVE"),
    FORMAT("FORMAT", "text (default), quiet, json or events; for an export md, html or jsonl"),
    TIMEOUT("TIME", "Give up after this long, such as 90, 1.5s, 10m or 2h"),
    IDLE_TIMEOUT("TIME", "Give up when the agent is silent for this long"),
    MAX_COST("AMOUNT", "Give up once the agent reports a higher cost, in the agent's currency"),
    NO_SAVE(null, "Do not save the session"),
    TRACE("FILE", "Write all traffic to a file, as JSON Lines"),
    JOBS("N", "How many tasks run at once (default 1)"),
    CHECK_TIMEOUT("TIME", "Give up a task's check after this long (default 10m)"),
    RERUN(null, "Also run the tasks that have finished in an earlier run"),
    PLAIN(null, "Work line by line, for screen readers and dumb terminals"),
    PORT("N", "The hub's port (default 8765); 0 picks a free one"),
    LISTEN("ADDRESS", "Listen here (default 127.0.0.1); beyond loopback it takes TLS or --behind-proxy"),
    TLS_CERT("FILE", "The hub's certificate chain, in PEM"),
    TLS_KEY("FILE", "Its private key, in PEM"),
    BEHIND_PROXY(null, "A proxy or tunnel in front of the hub provides TLS"),
    ALLOW_HOST("NAME", "A further name under which the hub is reached; repeatable"),
    ALLOW_ORIGIN("ORIGIN", "A site whose pages may connect; repeatable"),
    ALLOW_STDIO_MCP(null, "Let peers name stdio MCP servers, and so run any command"),
    ROOMS_ONLY(null, "Refuse clients that name no room, which the policy and the history do not cover"),
    ROOM_TTL("TIME", "How long an idle room outlasts its last peer (default 60s)"),
    METHOD("ID", "The way to sign in, of those that the agent offers"),
    TURN("N", "Only this turn, as `reins activity` numbers them"),
    TO("TURN", "Go back to just before this turn, as `reins activity` numbers them"),
    ONLY("WHAT", "Take back only the conversation, or only the files"),
    MESSAGE("TEXT", "The commit's message (default: one proposed from the work); -m for short"),
    INCLUDE_MINE(null, "Commit a file whole where your own changes cannot be told apart from the agent's"),
    EXCEPT("PATH", "Leave a file or a folder out of the commit, by its path from the repository's top; repeatable"),
    STAT(null, "List the files in place of the patch"),
    FORCE(null, "Also overwrite files that have changed since"),
    OURS(null, "Where lines conflict, keep yours"),
    THEIRS(null, "Where lines conflict, take the worktree's"),
    MARKERS(null, "Where lines conflict, write both between markers"),
    ASK_AGENT(null, "Have the worktree's agent combine conflicting lines, and then merge"),
    COMMITS(null, "Put the worktree's commits on your branch, which moves HEAD"),
    IGNORED(null, "Also bring the ignored files that the session made or changed"),
    YES(null, "Do not ask, even if work is lost"),
    HTML("FILE", "Write a page with the sequence diagram"),
    REDACT(null, "Leave out the conversation, paths and secrets"),
    FAULT("NAME", "Break the protocol in this one way"),
    WATCH(null, "Keep the list up to date; Enter attaches"),
    FOLLOW(null, "Go on printing until the work is done; -f for short"),
    SINCE("TIME", "Only what was spent in this time, such as 12h or 7d, or since a date"),
    BY("GROUP", "One row for each agent (default), project or day"),
    LIMIT("N", "List at most this many"),
    ALL(null, "Include archived sessions, and those with no prompt"),
    DRY_RUN(null, "Say what would be done, and do nothing"),
    JSON(null, "Print JSON"),
    CONFIG("FILE", "The settings file (default: see `reins config`)", "REINS_CONFIG"),
    ENV_FILE("FILE", "Add the variables in a .env file to the environment"),
    OFFLINE(null, "Use no network, also not to fetch an agent; the agent itself still may"),
    LOG_LEVEL("LEVEL", "error, warning (default), info or debug", "REINS_LOG_LEVEL"),
    VERSION(null, "Print the version"),
    HELP(null, "Print this help");

    /** The flags that every command takes. */
    public static final Set<Flag> GENERAL = Collections.unmodifiableSet(EnumSet.range(CONFIG, HELP));

    private final @Nullable String argument;
    private final String help;
    private final @Nullable String variable;

    Flag(@Nullable String argument, String help) {
        this(argument, help, null);
    }

    Flag(@Nullable String argument, String help, @Nullable String variable) {
        this.argument = argument;
        this.help = help;
        this.variable = variable;
    }

    /** The flags of both, in the order of the help. */
    public static Set<Flag> union(Collection<Flag> some, Collection<Flag> more) {
        Set<Flag> all = EnumSet.copyOf(some);
        all.addAll(more);
        return all;
    }

    /** The flag with the placeholder for its value, such as {@code --agent ID}. */
    public String usage() {
        return argument == null ? toString() : this + " " + argument;
    }

    /** The placeholder for its value; null if it takes none. */
    public @Nullable String argument() {
        return argument;
    }

    public String help() {
        return help;
    }

    /** The environment variable that stands in for it. */
    public @Nullable String variable() {
        return variable;
    }

    /** The letter that stands for it after one dash, if any. */
    @Nullable
    String letter() {
        return switch (this) {
            case HELP -> "h";
            case FOLLOW -> "f";
            case CONTINUE -> "c";
            case MESSAGE -> "m";
            default -> null;
        };
    }

    String word() {
        return spelling(this);
    }

    /** How a constant is typed on the command line, such as {@code dry-run}. */
    public static String spelling(Enum<?> constant) {
        return Words.of(constant).replace('_', '-');
    }

    @Override
    public String toString() {
        return "--" + word();
    }
}
