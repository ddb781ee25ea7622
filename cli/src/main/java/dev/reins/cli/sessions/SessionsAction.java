package dev.reins.cli.sessions;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.SessionFlags;
import dev.reins.store.input.UsageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The words that can follow {@code reins sessions}. */
enum SessionsAction {
    LIST("", "List saved sessions; with an agent, its own too", with(Flag.CWD, Flag.ALL, Flag.LIMIT, Flag.JSON)),
    SEARCH("TEXT", "Find sessions that hold all these words", Set.of(Flag.CWD, Flag.LIMIT, Flag.JSON)),
    EXPORT("ID", "Print a session; --format md (default), html or jsonl", Set.of(Flag.FORMAT)),
    RENAME("ID TITLE", "Give a session a title; an empty one takes it away", Set.of()),
    PIN("ID...", "Keep a session whatever the storage limits say", Set.of()),
    UNPIN("ID...", "Undo that", Set.of()),
    ARCHIVE("ID...", "Leave a session out of the list and of --continue", Set.of()),
    UNARCHIVE("ID...", "Undo that", Set.of()),
    LOAD("ID", "Save a session that only the agent has", with(Flag.CWD, Flag.JSON)),
    CLOSE("ID", "Have the agent free what it holds for a session", with(Flag.CWD)),
    DELETE("ID", "Delete a session on the agent and here", with(Flag.CWD)),
    FORGET("ID...", "Delete a session here; the agent keeps its copy", Set.of()),
    PRUNE("", "Delete what the storage limits leave no room for", Set.of(Flag.DRY_RUN, Flag.JSON));

    @SuppressWarnings("ImmutableEnumChecker") // It is a copy that cannot be changed.
    final Set<Flag> flags;

    final String operands;
    final String summary;

    SessionsAction(String operands, String summary, Set<Flag> flags) {
        this.operands = operands;
        this.summary = summary;
        this.flags = Set.copyOf(flags);
    }

    /** The flags that choose an agent, its time limit, and these. */
    private static Set<Flag> with(Flag... more) {
        return Flag.union(SessionFlags.AGENT, EnumSet.of(Flag.TIMEOUT, more));
    }

    void check(List<String> given, Arguments arguments) {
        arguments.allowOnly(flags, "sessions " + this);
        boolean fits = switch (operands) {
            case "" -> given.isEmpty();
            case "ID" -> given.size() == 1;
            case "ID TITLE" -> given.size() > 1;
            default -> !given.isEmpty();
        };
        if (!fits) {
            throw new UsageException(("Usage: reins sessions " + this + " " + operands).strip());
        }
    }

    @Override
    public String toString() {
        return Flag.spelling(this);
    }
}
