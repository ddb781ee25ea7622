package dev.reins.sessions.approval;

/** Where a rule that is saved from a question holds. The first is the default. */
public enum RuleScope {
    /** In the session's repository with its worktrees, or outside git in its folder. */
    PROJECT,
    EVERYWHERE
}
