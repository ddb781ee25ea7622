package dev.reins.store.outcome;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.TokenUsage;
import dev.reins.client.model.UsageTotal;
import java.util.HashMap;
import java.util.Map;

/** Writes a {@link UsageTotal} for listings and stored files, and reads it back. */
public final class UsageJson {
    private UsageJson() {}

    /** Adds {@code cost} and {@code currency}, which are null unless there is exactly one currency, and {@code costs}. */
    public static Json withCost(Json object, UsageTotal usage) {
        Map.Entry<String, Double> only =
                usage.costs().size() == 1 ? usage.costs().entrySet().iterator().next() : null;
        return object.with("cost", only == null ? Json.NULL : Json.of(only.getValue()))
                .with("currency", only == null || only.getKey().isEmpty() ? Json.NULL : Json.of(only.getKey()))
                .with("costs", usage.costs());
    }

    public static Json of(UsageTotal usage) {
        TokenUsage tokens = usage.tokens();
        Json costs = Json.object("costs", usage.costs());
        return tokens == null
                ? costs
                : costs.with(
                        "tokens",
                        Json.object("total", tokens.total(), "input", tokens.input(), "output", tokens.output())
                                .with("thought", tokens.thought())
                                .with("cached_read", tokens.cachedRead())
                                .with("cached_write", tokens.cachedWrite()));
    }

    public static UsageTotal read(Json json) {
        Map<String, Double> costs = new HashMap<>();
        for (Map.Entry<String, Json> cost : json.get("costs").fields().entrySet()) {
            costs.put(cost.getKey(), requireNonNullElse(cost.getValue().number(), 0.0));
        }
        Json tokens = json.get("tokens");
        return new UsageTotal(
                costs,
                tokens.isObject()
                        ? new TokenUsage(
                                tokens.get("total").integer(0),
                                tokens.get("input").integer(0),
                                tokens.get("output").integer(0),
                                tokens.get("thought").integer(0),
                                tokens.get("cached_read").integer(0),
                                tokens.get("cached_write").integer(0))
                        : null);
    }
}
