package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.client.Rule;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.approval.RuleText;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionController.RuleInForce;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command that shows and changes the approval mode and the rules of the shown session. */
public record RuleCommands(Chat chat) {
    private static final Pattern NEW_RULE = Pattern.compile("(allow|deny|ask(?=\\s))\\b\\s*(.*)", Pattern.DOTALL);
    private static final String EVERYWHERE = "--everywhere";

    public List<LocalCommand> all() {
        String summary = "See the approval mode and the rules, change the mode, or save a rule";
        return List.of(command("permissions", "[MODE | EFFECT RULE]", summary, this::run)
                .offering(this::modes));
    }

    private List<MenuItem<String>> modes() {
        return AgentProcessSpec.APPROVAL_MODES.stream()
                .map(mode -> MenuItem.of(mode, "Grants " + RuleText.grants(mode)))
                .map(item -> item.currentIf(chat.tab().approval()))
                .toList();
    }

    private void run(String mode) {
        if (mode.isEmpty()) {
            show();
            return;
        }
        Matcher rule = NEW_RULE.matcher(mode);
        if (rule.matches()) {
            save(Rule.Effect.valueOf(rule.group(1).toUpperCase(Locale.ROOT)), rule.group(2));
            return;
        }
        Tab tab = chat.tab();
        SessionController session = tab.session();
        chat.job(
                () -> session.approvals().setMode(mode),
                () -> chat.success(tab, "Approval: " + mode + ". This session grants " + RuleText.grants(mode) + "."));
    }

    private void save(Rule.Effect effect, String typed) {
        boolean everywhere = typed.startsWith(EVERYWHERE) || typed.endsWith(EVERYWHERE);
        String text = typed.replaceFirst("^" + EVERYWHERE + "|" + EVERYWHERE + "$", "");
        if (!chat.workbench().masker().text(text).equals(text)) {
            throw new UsageException("The rule holds a secret, which has no place in the settings. Put a * for it.");
        }
        Rule rule;
        try {
            rule = Rule.parse(effect, text);
        } catch (IllegalArgumentException e) {
            throw new UsageException("That is no rule: " + e.getMessage() + ".");
        }
        Tab tab = chat.tab();
        tab.session();
        chat.questions().saveRule(tab, rule, everywhere ? RuleScope.EVERYWHERE : RuleScope.PROJECT);
    }

    private void show() {
        Tab tab = chat.tab();
        List<RuleInForce> rules = tab.session().approvals().rules();
        String mode = tab.session().status().approval();
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of("Approval: " + mode, Style.STRONG).plus(" · grants " + RuleText.grants(mode), Style.MUTED));
        // In the order in which they decide.
        rules.stream()
                .sorted(Comparator.comparing((RuleInForce each) -> each.rule().effect())
                        .reversed())
                .forEach(each -> lines.add(
                        line(each.rule()).plus(each.projectOnly() ? " · this project only" : "", Style.MUTED)));
        String file = chat.displayPath(chat.environment().settingsFile());
        String lead = rules.isEmpty() ? "No rules. They go" : "Rules are";
        String modes = String.join("|", AgentProcessSpec.APPROVAL_MODES);
        Consumer<String> help = text -> lines.add(Line.of(text, Style.MUTED));
        help.accept(lead + " under \"permissions\" in " + file + ", which is read when Reins starts.");
        help.accept("/permissions " + modes + " changes the mode of this session.");
        help.accept("/permissions allow|ask|deny Bash(git push:*) saves a rule for this project, or with " + EVERYWHERE
                + " for all.");
        List<Line> rows = new ArrayList<>();
        lines.forEach(line -> rows.addAll(line.wrap(chat.width(), Line.EMPTY, Line.of("    "))));
        chat.print(tab, rows);
    }

    private Line line(Rule rule) {
        String text = chat.workbench().masker().text(rule.toString());
        Style style = switch (rule.effect()) {
            case DENY -> Style.BAD;
            case ASK -> Style.WARNING;
            case ALLOW -> Style.GOOD;
        };
        int effect = rule.effect().name().length();
        return Line.of("  " + text.substring(0, effect), style).plus(text.substring(effect));
    }
}
