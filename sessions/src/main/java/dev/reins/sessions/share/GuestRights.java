package dev.reins.sessions.share;

import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Question;

/** What a guest may do to a shared session, in the page and in its room alike: nothing that ends the asking. */
public final class GuestRights {
    private GuestRights() {}

    /** Any other option could be one that stops the agent from asking. */
    public static boolean maySet(ConfigOption option) {
        return ConfigOption.MODEL.equals(option.category()) || ConfigOption.EFFORT.equals(option.category());
    }

    /** What an agent is allowed always, it keeps in its own settings. */
    public static boolean mayChoose(Question.Option option) {
        return option.kind().equals(Question.Option.ALLOW_ONCE) || option.kind().equals(Question.Option.REJECT_ONCE);
    }
}
