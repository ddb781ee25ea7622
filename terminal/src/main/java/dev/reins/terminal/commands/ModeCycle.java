package dev.reins.terminal.commands;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.store.history.Sender;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps through the agent's modes, for Shift+Tab. The chat's loop owns it. */
public final class ModeCycle {
    private final Chat chat;

    /** The presses that are still to be carried out, the first of which is under way. */
    private int presses;

    public ModeCycle(Chat chat) {
        this.chat = chat;
    }

    /** Whether a mode is one in which its agent asks about nothing. ACP does not say so, and it goes by the agents' own ids. */
    public static boolean asksNothing(String mode) {
        return mode.matches("(?i).*(bypass|yolo|full[-_]?access).*");
    }

    /** The agent's option for its mode, if it has one. */
    public static ConfigOption.@Nullable Select modeAmong(List<ConfigOption> options) {
        for (ConfigOption option : options) {
            if (option instanceof ConfigOption.Select select && ConfigOption.MODE.equals(select.category())) {
                return select;
            }
        }
        return null;
    }

    /** The mode after the present one, or null. It is never one that asks nothing, which a running turn would use in passing. */
    static @Nullable String after(ConfigOption.Select mode) {
        List<String> values =
                new ArrayList<>(mode.choices().stream().map(Choice::value).toList());
        Collections.rotate(values, -values.indexOf(mode.value()) - 1);
        return values.stream()
                .filter(value -> !value.equals(mode.value()) && !asksNothing(value))
                .findFirst()
                .orElse(null);
    }

    public void next() {
        Tab tab = chat.tab();
        SessionController session = tab.session();
        if (presses++ == 0) {
            step(tab, session);
        }
    }

    private void step(Tab tab, SessionController session) {
        Supplier<Boolean> change = () -> {
            ConfigOption.Select mode = modeAmong(session.state().options());
            String next = mode == null ? null : after(mode);
            if (mode != null && next != null) {
                SessionHost.await(session.setOption(mode.id(), next, Sender.OWNER));
            }
            return next != null;
        };
        Consumer<Boolean> goOn = changed -> {
            presses = changed && tab.equals(chat.tab()) ? presses - 1 : 0;
            if (!changed) {
                chat.note(
                        tab,
                        tab.agentName() + " has no other mode that Shift+Tab can choose. /config lists its options.");
            } else if (presses > 0) {
                step(tab, session);
            }
        };
        chat.loop().job(change, goOn, failure -> {
            presses = 0;
            chat.fail(failure);
        });
    }
}
