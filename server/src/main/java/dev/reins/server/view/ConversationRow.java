package dev.reins.server.view;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry of the conversation as the page shows it. One that is {@code opened} shows its details. */
public sealed interface ConversationRow {
    String id();

    record UserRow(String id, boolean opened, String text, List<EntryMedia.Medium> media) implements ConversationRow {}

    record AgentRow(String id, List<MessagePart> parts) implements ConversationRow {}

    /** Words that are folded away until they are asked for, such as a thought. */
    record AsideRow(String id, boolean opened, String about, String title, String gist, List<MessagePart> parts)
            implements ConversationRow {}

    /** Stands for the steps of a turn. */
    record FoldRow(String id, boolean opened, String title) implements ConversationRow {}

    record ToolRow(
            String id,
            boolean opened,
            String tool,
            String title,
            String command,
            String status,
            String note,
            boolean cancellable,
            List<DiffView.DiffFile> files,
            int moreFiles,
            AnsiOutput.@Nullable PrintedLines output,
            List<EntryMedia.Medium> media,
            List<PageText.NamedText> input)
            implements ConversationRow {}

    record PlanRow(String id, List<PlanStep> steps, List<Json> blocks) implements ConversationRow {}

    record NoticeRow(String id, String severity, String title, String text) implements ConversationRow {}

    record SummaryRow(String id, String title, String text) implements ConversationRow {}

    record SubagentRow(
            String id,
            boolean opened,
            String title,
            String gist,
            String status,
            boolean cancellable,
            int skipped,
            Map<Integer, ConversationRow> rows)
            implements ConversationRow {}

    record PlanStep(String text, String status) {}

    sealed interface MessagePart {}

    /** The {@code blocks} are {@link MarkdownElements}. */
    record MarkdownPart(List<Json> blocks) implements MessagePart {}

    record MediaPart(EntryMedia.Medium medium) implements MessagePart {}
}
