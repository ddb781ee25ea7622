package dev.reins.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Words;
import dev.reins.client.host.GuardedFiles;
import dev.reins.client.host.ToolPath;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.MatchResult;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is granted without a person being asked: deny rules, ask rules, allow rules and then the mode decide. It also
 * decides the writes and commands that the agent has Reins carry out. It binds an agent only when that asks: most reach the disk
 * by themselves, and some never ask. {@link AcpClientBuilder#sandbox} binds them all.
 */
public final class Policy {
    enum PolicyOutcome {
        GRANT,
        REVIEW,
        ASK,
        REFUSE
    }

    /** The outcome for one request, and whether a rule or the mode decided it. */
    record PolicyRuling(
            PolicyOutcome verdict, Decider by, @Nullable String reason) {
        static PolicyRuling ofMode(PolicyOutcome verdict) {
            return new PolicyRuling(verdict, Decider.POLICY, null);
        }

        /** What a rule says to ask about is granted only by a person's yes. */
        boolean needsPerson() {
            return verdict == PolicyOutcome.ASK && by == Decider.RULE;
        }
    }

    /** What becomes of a request that no rule settles. */
    public enum Mode {
        /** As in {@link Policy#ask}. */
        ASK,
        /** As in {@link Policy#reads}. */
        READS,
        /** As in {@link Policy#review}. */
        REVIEW,
        /** As in {@link Policy#all}. */
        ALL,
        /** As in {@link Policy#none}. */
        NONE,
        /** As in {@link Policy#auto}. */
        AUTO,
        /** As in {@link Policy#edits}. */
        EDITS
    }

    private final Mode mode;
    private final @Nullable Reviewer reviewer;
    private final List<Rule> rules;
    private final List<Path> guarded;

    private Policy(Mode mode, @Nullable Reviewer reviewer, List<Rule> rules) {
        this(mode, reviewer, rules, List.of());
    }

    private Policy(Mode mode, @Nullable Reviewer reviewer, List<Rule> rules, List<Path> guarded) {
        this.guarded = guarded;
        this.mode = mode;
        this.reviewer = reviewer;
        this.rules = rules;
    }

    /** Grants nothing by itself: a person decides. */
    public static Policy ask() {
        return new Policy(Mode.ASK, null, List.of());
    }

    /** Grants read and search tools that name their paths, all inside the workspace. A person decides the rest. */
    public static Policy reads() {
        return new Policy(Mode.READS, null, List.of());
    }

    /**
     * Grants what {@link #reads} does, and edits and patches that name their files, all inside the workspace. A person decides the
     * rest, which includes a file that git, an editor or an agent runs code from, such as one in {@code .git}.
     *
     * @param guarded further files and folders whose edits a person decides, such as your program's own settings
     */
    public static Policy edits(Path... guarded) {
        return new Policy(Mode.EDITS, null, List.of(), List.of(guarded));
    }

    /** Grants what {@link #reads} does, and what the reviewer would allow at low risk. A person decides the rest. */
    public static Policy review(Reviewer reviewer) {
        return new Policy(Mode.REVIEW, requireNonNull(reviewer), List.of());
    }

    /** Grants everything that no deny or ask rule may apply to, once each. */
    public static Policy all() {
        return new Policy(Mode.ALL, null, List.of());
    }

    /**
     * Grants what {@link #all} does, for a client that has a {@link AcpClientBuilder#sandbox sandbox}. A tool is refused if it names a
     * file that the sandbox would not let it use. A new host is still a question.
     */
    public static Policy auto() {
        return new Policy(Mode.AUTO, null, List.of());
    }

    /** Refuses everything, whatever the allow rules say, and asks nobody. */
    public static Policy none() {
        return new Policy(Mode.NONE, null, List.of());
    }

    /** This policy with more rules. Their order does not matter. */
    public Policy withRules(List<Rule> more) {
        Set<Rule> all = new LinkedHashSet<>(rules);
        all.addAll(more);
        return more.isEmpty() ? this : new Policy(mode, reviewer, List.copyOf(all), guarded);
    }

    /** The approval mode. */
    public Mode mode() {
        return mode;
    }

    /** The rules, in the order in which they were given. */
    public List<Rule> rules() {
        return rules;
    }

    Reviewer reviewer() {
        return requireNonNull(reviewer);
    }

    /** May touch the disk. */
    PolicyRuling judge(PermissionFacts facts) {
        PolicyRuling objection = objection(facts);
        if (objection != null) {
            return objection;
        } else if (mode == Mode.NONE) {
            return PolicyRuling.ofMode(PolicyOutcome.REFUSE);
        }
        List<Rule> granting = RuleMatcher.granting(rules, facts);
        if (!granting.isEmpty()) {
            String reason = granting.stream().map(Rule::toString).collect(Collectors.joining("; "));
            return new PolicyRuling(PolicyOutcome.GRANT, Decider.RULE, reason);
        }
        // A command line can do anything, whatever kind the agent files it under.
        boolean reads = facts.kind().equals(ToolKind.READ) || facts.kind().equals(ToolKind.SEARCH);
        boolean looks = reads && !facts.runs() && facts.staysInside();
        if (mode == Mode.ALL || mode == Mode.AUTO || (looks && mode != Mode.ASK)) {
            return PolicyRuling.ofMode(PolicyOutcome.GRANT);
        }
        boolean edits = facts.kind().equals(ToolKind.EDIT) || facts.isPatchTool();
        if (mode == Mode.EDITS && edits && !facts.runs() && facts.staysInside()) {
            return judgeEdit(facts);
        }
        String problem = mode == Mode.REVIEW || !rules.isEmpty() ? facts.problem() : null;
        return problem != null
                ? new PolicyRuling(
                        PolicyOutcome.ASK, Decider.POLICY, "The request cannot be understood: " + problem + ".")
                : PolicyRuling.ofMode(mode == Mode.REVIEW ? PolicyOutcome.REVIEW : PolicyOutcome.ASK);
    }

    private PolicyRuling judgeEdit(PermissionFacts facts) {
        GuardedFiles files = new GuardedFiles(facts.workspace, guarded, requireNonNullElse(System.getenv("PATH"), ""));
        for (ToolPath target : facts.targets) {
            String objection = files.objection(target);
            if (objection != null) {
                String name = String.valueOf(requireNonNull(target.real()).getFileName());
                return new PolicyRuling(
                        PolicyOutcome.ASK,
                        Decider.POLICY,
                        "The mode edits does not cover " + name + ": " + objection + ".");
            }
        }
        return PolicyRuling.ofMode(PolicyOutcome.GRANT);
    }

    /** What the deny and ask rules have against a request, if anything. */
    @Nullable
    PolicyRuling objection(PermissionFacts facts) {
        String asks = null;
        String undecided = null;
        for (Rule rule : rules) {
            MatchResult match =
                    rule.effect() == Rule.Effect.ALLOW ? MatchResult.NO : RuleMatcher.applies(rule, rules, facts);
            if (match == MatchResult.YES && rule.effect() == Rule.Effect.DENY) {
                return new PolicyRuling(PolicyOutcome.REFUSE, Decider.RULE, rule.toString());
            } else if (match == MatchResult.YES && asks == null) {
                asks = "A rule says to ask: " + rule;
            } else if (match == MatchResult.MAYBE && undecided == null) {
                undecided = "The request cannot be understood (" + RuleMatcher.whyUndecided(rule, facts)
                        + "), and a rule may apply: " + rule;
            }
        }
        String reason = asks != null ? asks : undecided;
        if (reason == null) {
            return null;
        }
        return mode == Mode.NONE
                ? PolicyRuling.ofMode(PolicyOutcome.REFUSE)
                : new PolicyRuling(PolicyOutcome.ASK, Decider.RULE, reason);
    }

    @Override
    public String toString() {
        return Words.of(mode);
    }
}
