package dev.reins.server.view;

import dev.reins.client.json.Json;
import dev.reins.client.model.Field;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.server.view.PageJson.MaskedJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A question of the agent as the page shows it. Its {@code asks} completes "The agent asks". */
public sealed interface QuestionCard {
    record PermissionCard(
            String id, @Inline MaskedJson<RequestedAction> action, List<RuleOffer> rules, RuleReach ruleReach)
            implements QuestionCard {}

    record FormCard(String id, String asks, List<String> notes, List<FormField> fields) implements QuestionCard {}

    record UrlCard(
            String id,
            String asks,
            List<String> notes,
            String address,
            @Nullable String href,
            @Nullable String host,
            List<String> warnings)
            implements QuestionCard {}

    record RequestedAction(
            String asks,
            @Nullable String command,
            @Nullable String reason,
            List<RequestedPath> paths,
            List<DiffView.DiffFile> files,
            List<PageText.NamedText> input,
            List<String> notes,
            List<Json> plan,
            List<AnswerButton> options) {}

    record RequestedPath(String path, boolean outside) {}

    record AnswerButton(String id, String name, String effect, boolean once) {}

    record RuleOffer(String rule, String text, String reach) {}

    record RuleReach(String project, String everywhere) {}

    /** The {@code name} is not masked, since the answer is given under it. */
    record FormField(@Inline MaskedJson<Field> field, String name) {}
}
