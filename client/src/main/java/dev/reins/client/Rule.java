package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandPattern;
import dev.reins.client.pattern.Glob;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Allows, denies or asks about the requests that match all of its parts. An allow rule is read narrowly, and the other two
 * broadly. A part in Claude Code's notation, such as {@code Bash(git push:*)}, is replaced by the parts that it stands for.
 *
 * @param tool the agent's name for the tool, in any case, in which {@code *} stands for any text
 * @param path a glob with {@code *}, {@code **} and {@code ?}: absolute, starting with {@code ~/}, or relative to the
 *     workspace. It is held against where paths really lead. To allow, all of a request's paths must match; else one is enough
 * @param command words as a shell takes them. To allow, a command must have exactly these words, or any more if they end in
 *     {@code *} or {@code :*}, and each other command of its line must be allowed too. Else it is enough that any command
 *     within the line has this program and these arguments
 */
public record Rule(
        Effect effect,
        @Nullable ToolKind kind,
        @Nullable String tool,
        @Nullable String path,
        @Nullable String command) {

    /** What becomes of a request that matches. Deny comes before ask, and ask before allow. */
    public enum Effect {
        /** It is granted. */
        ALLOW,
        /** Only a person can grant it. */
        ASK,
        /** It is refused, in every mode. */
        DENY
    }

    /**
     * Checks the parts.
     *
     * @throws IllegalArgumentException if there is none, or one is empty or malformed
     */
    public Rule {
        requireNonNull(effect);
        if (kind == null && tool == null && path == null && command == null) {
            throw new IllegalArgumentException("a rule needs a kind, a tool, a path or a command");
        }
        for (String part : new @Nullable String[] {kind == null ? null : kind.value(), tool, path, command}) {
            if (part != null && part.isBlank()) {
                throw new IllegalArgumentException("a part of a rule cannot be empty");
            }
        }
        RuleNotation parts = new RuleNotation(kind, tool, path, command).resolved(effect);
        kind = parts.kind();
        tool = parts.tool();
        path = parts.path();
        command = parts.command();
        if (path != null) {
            var unused = new Glob(path);
        }
        if (command != null) {
            var unused = new CommandPattern(command, effect == Effect.ALLOW);
        }
    }

    /**
     * A rule in Claude Code's notation, such as {@code Bash(git push:*)}, {@code Read(./.env)} or {@code mcp__github}.
     *
     * @throws IllegalArgumentException if it is none, or has no equivalent here
     */
    public static Rule parse(Effect effect, String text) {
        RuleNotation parts = RuleNotation.parse(effect, text);
        return new Rule(effect, parts.kind(), parts.tool(), parts.path(), parts.command());
    }

    /** A rule with only a command. */
    public static Rule command(Effect effect, String command) {
        return new Rule(effect, null, null, null, command);
    }

    /** A rule with only a path. */
    public static Rule path(Effect effect, String glob) {
        return new Rule(effect, null, null, glob, null);
    }

    /** Such as {@code allow kind edit, path "src/**"}. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", Words.of(effect) + " ", "");
        if (kind != null) {
            text.add("kind " + kind);
        }
        if (tool != null) {
            text.add("tool \"" + tool + '"');
        }
        if (path != null) {
            text.add("path \"" + path + '"');
        }
        if (command != null) {
            text.add("command \"" + command + '"');
        }
        return text.toString();
    }
}
