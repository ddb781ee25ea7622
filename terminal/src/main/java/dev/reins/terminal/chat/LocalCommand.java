package dev.reins.terminal.chat;

import dev.reins.store.input.UsageException;
import dev.reins.terminal.dialog.DialogLayout;
import dev.reins.terminal.dialog.MatchRanking;
import dev.reins.terminal.dialog.MenuItem;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A slash command that Reins carries out itself.
 *
 * @param usage what may follow the name; in brackets if it may be left out
 * @param key the key that does the same, or empty
 * @param completions what can follow the text that has been typed after the name, each as the whole of that text
 */
public record LocalCommand(
        String name,
        String usage,
        String summary,
        String key,
        Consumer<String> action,
        Function<String, List<MenuItem<String>>> completions) {
    public static LocalCommand command(String name, String usage, String summary, Consumer<String> action) {
        return new LocalCommand(name, usage, summary, "", action, _ -> List.of());
    }

    public static LocalCommand command(String name, String summary, Runnable action) {
        return command(name, "", summary, typed -> {
            if (!typed.isEmpty()) {
                throw new UsageException("/" + name + " takes nothing after it.");
            }
            action.run();
        });
    }

    public LocalCommand onKey(String bound) {
        return new LocalCommand(name, usage, summary, bound, action, completions);
    }

    /** Completes from values, by what has been typed. */
    public LocalCommand offering(Supplier<List<MenuItem<String>>> values) {
        return completing(typed -> MatchRanking.of(values.get(), typed));
    }

    public LocalCommand completing(Function<String, List<MenuItem<String>>> complete) {
        return new LocalCommand(name, usage, summary, key, action, complete);
    }

    public boolean needsArgument() {
        return !usage.isEmpty() && !usage.startsWith("[");
    }

    public String summaryWithKey() {
        return key.isEmpty() ? summary : summary + " (" + DialogLayout.keyLabel(key) + ")";
    }
}
