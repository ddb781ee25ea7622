package dev.reins.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.conventions.ReinsVersion;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Prints reins(1) for the scripts that make a distribution, from the same tables as {@link HelpText}. */
final class ManPage {
    private final StringBuilder page = new StringBuilder();

    private ManPage() {}

    public static void main(String[] args) {
        System.out.writeBytes(of(Main.COMMANDS, ReinsVersion.get(), LocalDate.now(ZoneOffset.UTC))
                .getBytes(US_ASCII));
        System.out.flush();
    }

    static String of(List<Subcommand> commands, String version, LocalDate date) {
        ManPage man = new ManPage();
        man.request("TH REINS 1 " + date + " \"Reins " + escaped(version) + "\"");
        // A flag must not be broken at the end of a line.
        man.request("nh");
        man.request("ad l");
        man.introduce();
        man.request("SH COMMANDS");
        commands.forEach(command -> man.describe(command.spec()));
        man.request("SH FLAGS");
        man.text("Every command takes " + listed(Flag.GENERAL) + ".");
        for (Flag flag : Flag.values()) {
            man.item(flag.usage(), flag.help() + ".");
        }
        man.environment();
        man.files();
        man.exitStatus();
        return man.page.toString();
    }

    private void introduce() {
        request("SH NAME");
        text("reins - one client for every coding agent that speaks the Agent Client Protocol");
        request("SH SYNOPSIS");
        request("B reins");
        text("[COMMAND] [FLAGS]");
        request("br");
        request("B reins");
        text("[FLAGS] PROMPT");
        request("SH DESCRIPTION");
        text("Reins chats with a coding agent in the terminal or a browser, or runs it from a script.");
        text("It keeps every conversation, and can undo what the agent did to the files.");
        text("Flags may stand before or after the command. Data goes to stdout, and all else to stderr.");
        text("Try `reins --demo`, which needs no account.");
    }

    private void describe(CommandSpec command) {
        request("SS " + escaped(command.usage()));
        text(command.summary() + ".");
        for (String paragraph : command.details().split("\n\n", -1)) {
            if (!paragraph.isBlank()) {
                // Two spaces in a row are an indent or a column, which filling would lose.
                boolean laidOut = paragraph.contains("  ");
                request(laidOut ? "PP\n.nf" : "PP");
                paragraph.lines().forEach(this::text);
                if (laidOut) {
                    request("fi");
                }
            }
        }
        if (!command.flags().isEmpty()) {
            request("PP");
            text("Flags: " + listed(command.flags()) + ".");
        }
    }

    private void environment() {
        request("SH ENVIRONMENT");
        for (Flag flag : Flag.values()) {
            String variable = flag.variable();
            if (variable != null) {
                item(variable, "Stands in for " + flag + ".");
            }
        }
        item("REINS_HOME", "One folder for config.json, data and cache, in place of those under FILES.");
        item("REINS_TOKEN", "The token of a hub.");
        item("REINS_JAVA_OPTS", "Further flags for the JVM, such as -Xmx4g.");
        item("NO_COLOR", "Turns colour off.");
    }

    private void files() {
        request("SH FILES");
        item("~/.config/reins/config.json", "The settings. XDG_CONFIG_HOME moves them.");
        item("~/.local/share/reins", "The saved sessions. XDG_DATA_HOME moves them.");
        item("~/.cache/reins", "What can be made again. XDG_CACHE_HOME moves it.");
    }

    private void exitStatus() {
        request("SH EXIT STATUS");
        item("0", "Success.");
        item("1", "A failure.");
        item("2", "A mistake on the command line or in the settings.");
        item("3", "The agent needs a sign-in.");
        item("4", "A time-out.");
        item("5", "The turn ended for another reason.");
        item("6", "The turn changed no file, and a request was declined because there was nobody to ask.");
        item("128 + N", "Signal N, so 130 for Ctrl+C.");
    }

    private static String listed(Collection<Flag> flags) {
        return flags.stream().sorted().map(Flag::toString).collect(Collectors.joining(", "));
    }

    private void item(String term, String meaning) {
        request("TP");
        request("B " + escaped(term));
        text(meaning);
    }

    private void request(String line) {
        page.append('.').append(line).append('\n');
    }

    private void text(String line) {
        String marked = escaped(line.stripTrailing().replaceAll("`([^`]*)`", "\1$1\2"))
                .replace("\1", "\\fB")
                .replace("\2", "\\fR");
        page.append(marked.startsWith(".") ? "\\&" : "").append(marked).append('\n');
    }

    /** Roff would take these for its own, or print a look-alike that no shell takes. */
    private static String escaped(String text) {
        StringBuilder roff = new StringBuilder();
        for (int c : text.codePoints().toArray()) {
            String spelled = switch (c) {
                case '\\' -> "\\e";
                case '-' -> "\\-";
                case '\'' -> "\\(aq";
                case '"' -> "\\(dq";
                case '`' -> "\\(ga";
                case '~' -> "\\(ti";
                case '^' -> "\\(ha";
                case '…' -> "...";
                default -> c < 128 ? Character.toString(c) : "\\[u%04X]".formatted(c);
            };
            roff.append(spelled);
        }
        return roff.toString();
    }
}
