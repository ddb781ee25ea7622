package dev.reins.client;

import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import java.util.Locale;

/**
 * What an agent is granted without a person being asked. It also decides the writes and commands that the agent has Reins
 * carry out. It is no sandbox: most agents reach the disk by themselves, and some never ask.
 */
public final class Policy {
    enum Verdict {
        GRANT,
        ASK,
        REFUSE
    }

    private enum Mode {
        ASK,
        READS,
        ALL,
        NONE
    }

    private final Mode mode;

    private Policy(Mode mode) {
        this.mode = mode;
    }

    /** Grants nothing by itself: a person decides. */
    public static Policy ask() {
        return new Policy(Mode.ASK);
    }

    /** Grants read and search tools that name their paths, all inside the workspace. A person decides the rest. */
    public static Policy reads() {
        return new Policy(Mode.READS);
    }

    /** Grants everything, once each. */
    public static Policy all() {
        return new Policy(Mode.ALL);
    }

    /** Refuses everything, and asks nobody. */
    public static Policy none() {
        return new Policy(Mode.NONE);
    }

    /** {@code inside} says that the request names paths, and that all of them really lead into the workspace. */
    Verdict judge(Question.Permission request, boolean inside) {
        return switch (mode) {
            case ASK -> Verdict.ASK;
            case ALL -> Verdict.GRANT;
            case NONE -> Verdict.REFUSE;
            case READS -> {
                boolean looks =
                        request.kind().equals(ToolKind.READ) || request.kind().equals(ToolKind.SEARCH);
                // A command line can do anything, whatever kind the agent files it under.
                yield looks && inside && request.command() == null ? Verdict.GRANT : Verdict.ASK;
            }
        };
    }

    /** The mode's name, as {@code --approve} takes it. */
    @Override
    public String toString() {
        return mode.name().toLowerCase(Locale.ROOT);
    }
}
