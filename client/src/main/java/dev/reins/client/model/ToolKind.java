package dev.reins.client.model;

/** What a tool does, in the agent's word. */
public record ToolKind(String value) {
    /** Reads files or data. */
    public static final ToolKind READ = new ToolKind("read");

    /** Writes or changes files. */
    public static final ToolKind EDIT = new ToolKind("edit");

    /** Removes files or data. */
    public static final ToolKind DELETE = new ToolKind("delete");

    /** Moves or renames files. */
    public static final ToolKind MOVE = new ToolKind("move");

    /** Looks for something. */
    public static final ToolKind SEARCH = new ToolKind("search");

    /** Runs a command or code. */
    public static final ToolKind EXECUTE = new ToolKind("execute");

    /** Reasons or plans. */
    public static final ToolKind THINK = new ToolKind("think");

    /** Gets data from outside. */
    public static final ToolKind FETCH = new ToolKind("fetch");

    /** Changes the session's mode. */
    public static final ToolKind SWITCH_MODE = new ToolKind("switch_mode");

    /** Anything else, or the agent does not say. */
    public static final ToolKind OTHER = new ToolKind("other");

    @Override
    public String toString() {
        return value;
    }
}
