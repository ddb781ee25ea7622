package dev.reins.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionCursor;
import dev.reins.store.input.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The place in a saved session just before one of its turns.
 *
 * @param offset where the turn's first record is in the journal
 * @param prompt the message that began it
 * @param hasPast whether anything was said before it
 * @param cursor where the agent can fork so that it knows just that; null if it has offered no such place
 * @param agentVersion that of the agent which offered it
 */
public record TurnStart(
        int turn,
        long offset,
        Entry.Message prompt,
        boolean hasPast,
        @Nullable SessionCursor cursor,
        String agentVersion) {
    /** Throws a {@link UsageException} if there is no such turn. */
    public static TurnStart find(List<TurnStart> all, int turn) {
        return all.stream()
                .filter(each -> each.turn == turn)
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        all.isEmpty()
                                ? "The session has had no prompt yet."
                                : "The session has no prompt for turn " + turn + ". Its first is turn "
                                        + all.getFirst().turn + ", and its last turn " + all.getLast().turn + "."));
    }

    /** Whether an agent can fork here. An older version may ignore the cursor, and fork with every turn. */
    public boolean canForkOn(AgentInfo agent) {
        return cursor != null
                && agent.supports(Capability.FORK)
                && Arrays.compare(numbers(requireNonNullElse(agent.version(), "")), numbers(agentVersion)) >= 0;
    }

    private static int[] numbers(String version) {
        return Pattern.compile("\\d{1,9}")
                .matcher(version)
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .toArray();
    }

    /** What the user typed. */
    public String text() {
        return UserContent.text(prompt);
    }

    /** What they attached, without the files that the text mentions, which are attached again as it is sent. */
    public List<Content> attachments() {
        String text = text();
        int mention = text.indexOf('@');
        return prompt.content().stream()
                .filter(piece -> !PromptParts.addressOf(piece).isEmpty())
                .filter(piece -> mention < 0 || text.indexOf(PromptParts.nameOf(piece), mention) < 0)
                .toList();
    }
}
