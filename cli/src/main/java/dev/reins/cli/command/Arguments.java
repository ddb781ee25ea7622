package dev.reins.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.TimeText;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.jspecify.annotations.Nullable;

/** A parsed command line. Flags stand anywhere before {@code --}. Each method throws {@link UsageException} for a mistake. */
public final class Arguments {
    private final CommandLine line;
    private final List<String> operands;
    private final @Nullable List<String> agentCommand;
    private final Map<String, String> env;

    private Arguments(
            CommandLine line, List<String> operands, @Nullable List<String> agentCommand, Map<String, String> env) {
        this.line = line;
        this.operands = operands;
        this.agentCommand = agentCommand;
        this.env = env;
    }

    public static Arguments parse(List<String> args, Map<String, String> env) {
        int dashes = args.indexOf("--");
        Options options = new Options();
        for (Flag flag : Flag.values()) {
            options.addOption(flag.letter(), flag.word(), flag.argument() != null, null);
        }
        try {
            CommandLine line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, (dashes < 0 ? args : args.subList(0, dashes)).toArray(new String[0]));
            return new Arguments(
                    line, line.getArgList(), dashes < 0 ? null : args.subList(dashes + 1, args.size()), env);
        } catch (UnrecognizedOptionException e) {
            throw new UsageException(unknown(e.getOption()));
        } catch (MissingArgumentException e) {
            throw new UsageException("--" + e.getOption().getLongOpt() + " needs a value.");
        } catch (ParseException e) {
            throw new UsageException(e.getMessage() + ".");
        }
    }

    /** The same words in another environment. */
    public Arguments under(Map<String, String> variables) {
        return new Arguments(line, operands, agentCommand, variables);
    }

    /** The same with a subcommand put first, so that all that was typed is its words. */
    public Arguments after(String subcommand) {
        return new Arguments(
                line, Stream.concat(Stream.of(subcommand), operands.stream()).toList(), agentCommand, env);
    }

    private static String unknown(String word) {
        String name = word.split("=", 2)[0];
        List<String> flags = Arrays.stream(Flag.values()).map(Flag::toString).toList();
        if (flags.contains(name)) {
            return name + " takes no value.";
        } else if (name.contains(" ")) {
            return "\"" + word + "\" is read as a flag. Give a prompt that starts with a dash on stdin.";
        }
        return "There is no flag " + name + ". " + Spelling.hint(name, flags)
                + "`reins COMMAND --help` lists a command's flags.";
    }

    public @Nullable String subcommand() {
        return operands.isEmpty() ? null : operands.getFirst();
    }

    /** The words after the subcommand that are no flags. */
    public List<String> words() {
        return operands.isEmpty() ? operands : operands.subList(1, operands.size());
    }

    /** The first of those words, which must be one of the command's actions. With no words it is the first action. */
    public String action(List<String> actions) {
        String word = words().isEmpty() ? actions.getFirst() : words().getFirst();
        if (!actions.contains(word)) {
            throw new UsageException("There is no `reins " + subcommand() + " " + word + "`. "
                    + Spelling.hint(word, actions) + "See `reins " + subcommand() + " --help`.");
        }
        return word;
    }

    /** What follows {@code --}; null if there is no {@code --}. */
    public @Nullable List<String> agentCommand() {
        return agentCommand;
    }

    /** Whether the flag is on the command line. */
    public boolean has(Flag flag) {
        return line.hasOption(flag.word());
    }

    /** Each value of a repeatable flag. */
    public List<String> values(Flag flag) {
        String[] values = line.getOptionValues(flag.word());
        if (values != null && Arrays.asList(values).contains("")) {
            throw new UsageException(flag + " needs a value, and was given an empty one.");
        }
        return values == null ? List.of() : List.of(values);
    }

    /** The flag's last value, or else that of its variable. */
    public @Nullable String value(Flag flag) {
        if (has(flag)) {
            return values(flag).getLast();
        }
        String variable = flag.variable() == null ? "" : env.getOrDefault(flag.variable(), "");
        return variable.isBlank() ? null : variable;
    }

    /** The flag's value, which must be one of these words, in any case; null if it has none. */
    public @Nullable String choice(Flag flag, List<String> words) {
        String value = value(flag);
        String word = value == null ? null : value.strip().toLowerCase(Locale.ROOT);
        if (word != null && !words.contains(word)) {
            throw refusal(flag, "must be one of " + String.join(", ", words));
        }
        return word;
    }

    /** The constant that the flag's value names; null if it has none. */
    public <E extends Enum<E>> @Nullable E choice(Flag flag, Class<E> type) {
        List<String> words = spellings(type);
        String word = choice(flag, words);
        return word == null ? null : type.getEnumConstants()[words.indexOf(word)];
    }

    public <E extends Enum<E>> E choice(Flag flag, E fallback) {
        return requireNonNullElse(choice(flag, fallback.getDeclaringClass()), fallback);
    }

    /** How each constant is typed. */
    public static List<String> spellings(Class<? extends Enum<?>> type) {
        List<String> words = new ArrayList<>();
        for (Enum<?> constant : type.getEnumConstants()) {
            words.add(Flag.spelling(constant));
        }
        return words;
    }

    /** A positive time: a number of seconds, or one with the unit ms, s, m or h. */
    public @Nullable Duration duration(Flag flag) {
        String value = value(flag);
        Duration time = value == null ? null : TimeText.duration(value);
        if (value != null && time == null) {
            throw refusal(flag, "must be " + TimeText.DURATION);
        }
        return time;
    }

    /** An amount above zero. */
    public @Nullable Double amount(Flag flag) {
        String value = value(flag);
        if (value != null && !value.strip().matches("(?=.*[1-9])\\d{0,9}\\.?\\d{1,9}")) {
            throw refusal(flag, "must be a number above zero, such as 2 or 0.50");
        }
        return value == null ? null : Double.valueOf(value);
    }

    public WorkLimits limits() {
        return new WorkLimits(duration(Flag.TIMEOUT), duration(Flag.IDLE_TIMEOUT), amount(Flag.MAX_COST));
    }

    /** A whole number above zero. */
    public int count(Flag flag, int fallback) {
        String value = value(flag);
        if (value != null && !value.strip().matches("0*[1-9]\\d{0,8}")) {
            throw refusal(flag, "must be a whole number above zero");
        }
        return value == null ? fallback : Integer.parseInt(value.strip());
    }

    /** A mistake in a flag's value, which names the variable if the value came from there. */
    public UsageException refusal(Flag flag, String rule) {
        return new UsageException(
                (has(flag) ? flag.toString() : flag.variable()) + " " + rule + ", not \"" + value(flag) + "\".");
    }

    public void allowOnly(Set<Flag> flags, String command) {
        for (Flag flag : Flag.values()) {
            if (has(flag) && !flags.contains(flag) && !Flag.GENERAL.contains(flag)) {
                throw new UsageException(
                        "`reins " + command + "` does not take " + flag + ". See `reins " + command + " --help`.");
            }
        }
    }

    public void allowNoOperands() {
        if (!words().isEmpty() || agentCommand != null) {
            throw new UsageException("`reins " + subcommand() + "` takes no arguments.");
        }
    }
}
