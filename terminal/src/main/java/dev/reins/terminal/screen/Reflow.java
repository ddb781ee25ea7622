package dev.reins.terminal.screen;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The ways in which terminals treat rows that are wider than their new width. */
enum Reflow {
    /** It cuts them off, or is not known to do more. To assume too little leaves an old row; too much erases a finished one. */
    NONE,

    /** It wraps them. */
    ALL,

    /** It wraps all but the cursor's own, as xterm.js does. */
    ALL_BUT_CURSOR,

    /** It wraps them, and a backspace in the first column steps back over such a wrap and over no other, as in tmux. */
    TRACEABLE;

    static Reflow of(Map<String, String> env) {
        String term = env.getOrDefault("TERM", "");
        String program = env.getOrDefault("TERM_PROGRAM", "");
        if (Stream.of("kitty", "alacritty", "foot", "ghostty", "wezterm").anyMatch(term::contains)
                && !env.containsKey("TMUX")) {
            return ALL;
        }
        boolean multiplexed = term.startsWith("tmux") || term.startsWith("screen");
        if (multiplexed || (program.equals("tmux") && !term.contains("kitty"))) {
            return TRACEABLE;
        }
        if (program.equals("vscode")) {
            return ALL_BUT_CURSOR;
        }
        Set<String> programs = Set.of("Apple_Terminal", "iTerm.app", "WezTerm", "ghostty");
        var signs = Stream.of("VTE_VERSION", "KONSOLE_VERSION", "WT_SESSION", "ALACRITTY_WINDOW_ID", "LC_TERMINAL");
        return programs.contains(program) || signs.anyMatch(env::containsKey) ? ALL : NONE;
    }
}
