package dev.reins.changes;

/** Whose change a file's is, as far as the evidence goes. */
public enum ChangeAuthor {
    /** A tool call that was carried out, or a write that Reins served, names the file. */
    AGENT(""),
    /** The file changed while the agent ran a command, or a tool that names no path. */
    INFERRED("during a command"),
    OTHER_SESSION("another session's"),
    /** The file only followed HEAD to a commit that the turn did not make. */
    GIT("followed a checkout or a pull"),
    /** No tool of the agent's was running, so it is most often the user's. */
    UNKNOWN("not known to be the agent's");

    private final String description;

    ChangeAuthor(String description) {
        this.description = description;
    }

    /** Whether an undo takes such a change without being given its name. */
    public boolean isAgent() {
        return this == AGENT || this == INFERRED;
    }

    /** Words to stand after the path; none for {@link #AGENT}. */
    public String description() {
        return description;
    }
}
