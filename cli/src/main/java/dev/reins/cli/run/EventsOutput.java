package dev.reins.cli.run;

import dev.reins.automation.report.ModelJson;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code --format events}: a line for each event, and a last one with the result. */
record EventsOutput(Console console) implements RunOutput {

    @Override
    public List<Subscription> follow(AcpClient client) {
        return List.of(client.on(Event.class, new OwnTurnFilter(event -> console.data(ModelJson.of(masked(event))))));
    }

    /** The conversation is data, and stays exact. What is a log of the agent's process does not. */
    private Event masked(Event event) {
        if (event instanceof Event.Stderr(String line)) {
            return new Event.Stderr(console.masker().text(line));
        }
        return event instanceof Event.Disconnected gone
                ? new Event.Disconnected(console.masker().text(gone.reason()), gone.exitStatus())
                : event;
    }

    @Override
    public void finish(RunResult outcome) {
        Map<String, Json> result = new LinkedHashMap<>(Map.of("type", Json.of("result")));
        result.putAll(outcome.toJson(console.masker()).fields());
        console.data(Json.of(result));
    }
}
