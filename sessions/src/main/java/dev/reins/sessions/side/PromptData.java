package dev.reins.sessions.side;

import dev.reins.client.json.Json;

/** Puts data into a prompt so that it stays data. */
public final class PromptData {
    private PromptData() {}

    /**
     * One line of JSON in a code fence. Whatever could end the line or the fence, hide text, or be taken by an agent for the
     * {@code @} mention of a file is written as an escape.
     */
    public static String of(Json data) {
        String json = data.toString();
        StringBuilder quoted = new StringBuilder("```json\n");
        for (int at = 0; at < json.length(); ) {
            int next = json.codePointAt(at);
            boolean escaped = switch (Character.getType(next)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    true;
                default -> next == '`' || next == '@';
            };
            for (char unit : Character.toChars(next)) {
                quoted.append(escaped ? "\\u%04x".formatted((int) unit) : String.valueOf(unit));
                at++;
            }
        }
        return quoted + "\n```";
    }
}
