package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.JsonRpcMessages;
import java.util.List;
import java.util.stream.Stream;

/**
 * A request from the agent that waits for a person. Its texts are the agent's, unmasked.
 *
 * @param number counts such requests, from 1
 * @param subject what it asks for
 * @param command what would run; empty if it names none
 * @param options of a request for permission
 */
public record WaitingRequest(
        int number, Json id, String method, String subject, String command, List<AnswerOption> options) {

    /** One way to answer. */
    public record AnswerOption(Json id, String name) {}

    static WaitingRequest of(int number, Json request) {
        Json id = request.get("id");
        String method = request.get("method").string("");
        Json params = request.get("params");
        if (!method.equals(AcpMethods.REQUEST_PERMISSION)) {
            String about = first(params.get("path"), params.get("command"), params.get("message"));
            return new WaitingRequest(number, id, method, joined(method, about), "", List.of());
        }
        Json call = params.get("toolCall").isObject() ? params.get("toolCall") : params.at("subject", "toolCall");
        String title = first(params.get("title"), call.get("title"), call.get("toolCallId"));
        String command = first(params.at("subject", "command"), call.at("rawInput", "command"));
        List<AnswerOption> options = params.get("options").items().stream()
                .filter(offer -> offer.get("optionId").hasValue())
                .map(offer -> new AnswerOption(offer.get("optionId"), first(offer.get("name"), offer.get("optionId"))))
                .toList();
        String subject = joined(first(call.get("kind")), title);
        return new WaitingRequest(number, id, method, subject, command.equals(title) ? "" : command, options);
    }

    private static String first(Json... values) {
        for (Json value : values) {
            if (value.hasValue()) {
                return value.string(value.toString());
            }
        }
        return "";
    }

    private static String joined(String one, String other) {
        return one.isEmpty() || other.isEmpty() ? one + other : one + " · " + other;
    }

    public boolean isPermission() {
        return method.equals(AcpMethods.REQUEST_PERMISSION);
    }

    /** Such as "permission #1 (id=7)". */
    public String name() {
        return (isPermission() ? "permission #" : "request #") + number + " (id=" + id + ")";
    }

    /** What refusing it comes to, in a word or three. */
    public String refusal() {
        return isPermission() || method.equals(AcpMethods.ELICITATION_CREATE) ? "cancel" : "method not found";
    }

    /** A result of this request, in the words of its options. */
    String spell(Json result) {
        Json chosen = result.at("outcome", "optionId");
        Stream<AnswerOption> known = options.stream().filter(option -> option.id.equals(chosen));
        return known.map(AnswerOption::name).findFirst().orElse(first(chosen, result.at("outcome", "outcome"), result));
    }

    /** The answer that commits to nothing. */
    Json refusingAnswer() {
        if (isPermission()) {
            return JsonRpcMessages.permissionAnswer(id, Json.ABSENT);
        }
        return method.equals(AcpMethods.ELICITATION_CREATE)
                ? JsonRpc.result(id, Json.object("action", "cancel"))
                : JsonRpcMessages.methodNotFound(id);
    }
}
