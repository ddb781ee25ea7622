package dev.reins.cli;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.LogLevel;
import dev.reins.sessions.plan.AgentProcessSpec;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The table that each shell's script looks things up in. A value is words to offer, or one of {@code @file},
 * {@code @folder}, {@code @agent}, {@code @session} and {@code @nothing}.
 *
 * <table>
 *   <caption>The keys</caption>
 *   <tr><td>{@code first COMMAND}<td>its first operand; with no command, the commands
 *   <tr><td>{@code later COMMAND}<td>its further operands
 *   <tr><td>{@code flags COMMAND}<td>its flags
 *   <tr><td>{@code value FLAG}<td>the value of a flag that takes one
 *   <tr><td>{@code value FLAG COMMAND}<td>the same, where it depends on the command
 *   <tr><td>{@code about WORD}<td>what a command or a flag does, as text
 * </table>
 */
final class CompletionTable {
    private CompletionTable() {}

    /** The first command is the one that runs when none is named. */
    static Map<String, String> of(List<Subcommand> commands) {
        Map<String, String> table = new LinkedHashMap<>();
        String names =
                words(commands.stream().map(command -> command.spec().name()).toList());
        table.put("first ", names + " help");
        table.put("first help", names);
        table.put("flags ", words(commands.getFirst().spec().allFlags()));
        table.put("about help", "Print the help of a command");
        for (Subcommand command : commands) {
            CommandSpec spec = command.spec();
            String name = spec.name();
            table.put("about " + name, spec.summary());
            table.put("flags " + name, words(spec.allFlags()));
            table.put("first " + name, command.actions().isEmpty() ? operand(spec) : words(command.actions()));
            table.put("later " + name, operand(spec));
            for (Flag flag : Flag.values()) {
                table.put("value " + flag + " " + name, words(command.choices(flag)));
            }
        }
        for (Flag flag : Flag.values()) {
            table.put("about " + flag, flag.help());
            table.put("value " + flag, value(flag));
        }
        table.values().removeIf(String::isEmpty);
        return table;
    }

    private static String operand(CommandSpec command) {
        return switch (command.name()) {
            case "agents", "login", "logout" -> "@agent";
            case "sessions" -> "@session";
            default -> command.synopsis().matches(".*(FILE|PATH|TASKS).*") ? "@file" : "";
        };
    }

    private static String value(Flag flag) {
        String argument = Objects.toString(flag.argument(), "");
        return switch (flag) {
            case AGENT -> "@agent";
            case SESSION -> "@session";
            case APPROVE -> words(AgentProcessSpec.APPROVAL_MODES);
            case LOG_LEVEL -> words(Arguments.spellings(LogLevel.class));
            default ->
                switch (argument) {
                    case "" -> "";
                    case "FILE" -> "@file";
                    case "DIR" -> "@folder";
                    default -> argument.contains("|") ? argument.replace('|', ' ') : "@nothing";
                };
        };
    }

    private static String words(Collection<?> things) {
        return String.join(" ", things.stream().map(Object::toString).toList());
    }
}
