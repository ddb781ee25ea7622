package dev.reins.cli.agents;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.model.Traffic;

/** Shows what an agent writes during a sign-in, which may be an address or a code. Any thread may use it. */
final class SignInMessages {
    private final Console console;
    private volatile boolean muted;

    SignInMessages(Console console) {
        this.console = console;
    }

    /** For while another program has the terminal. */
    void mute(boolean mute) {
        muted = mute;
    }

    void line(String line) {
        if (!muted && !line.isBlank()) {
            show("│", line);
        }
    }

    void frame(Traffic traffic) {
        if (traffic.source() == Traffic.Source.NOISE && !traffic.text().startsWith("{")) {
            line(traffic.text());
        } else if (traffic.source() == Traffic.Source.CLIENT
                && traffic.json().at("params", "methodId").hasValue()
                && console.canShowStatus()) {
            console.note("Waiting for the agent to sign you in. Ctrl+C gives up.");
        }
    }

    /**
     * A message has the tokens in its addresses masked, and the person may need just such an address. It then goes to
     * stdout as well, whole, unless it holds a secret that Reins knows.
     */
    void show(String mark, String message) {
        console.line(Console.Color.PLAIN, mark, message);
        for (String word : message.split("\\s+", -1)) {
            String noAddress = word.replace("://", " ");
            if (word.startsWith("http")
                    && !console.masker().text(word).equals(word)
                    && console.masker().text(noAddress).equals(noAddress)) {
                console.data(SafeText.text(word) + "\n");
            }
        }
    }
}
