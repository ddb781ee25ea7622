package dev.reins.automation.extensions;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.ClientMethod;
import dev.reins.client.failure.MethodException;
import dev.reins.client.json.Json;

/** An extension method, offered as an MCP tool. */
record ExtensionTool(MethodDescription description, ClientMethod.Handler handler) {
    /** Models' APIs take 64 characters, and agents put the server's name in front. */
    private static final int MAX_NAME = 48;

    /** The method's name in the characters that every model's API takes. */
    String name() {
        String plain = description.name().replaceAll("[^A-Za-z0-9_-]+", "_").replaceAll("^[_-]+", "");
        String name = plain.isEmpty() ? "method" : plain;
        return name.substring(0, Math.min(name.length(), MAX_NAME));
    }

    Json listing() {
        Json schema = MethodParameter.inputSchema(description.parameters());
        return Json.object("name", name(), "description", description.text(), "inputSchema", schema);
    }

    /** A failure is a result too, which lets the model read it and try again. */
    Json call(Json arguments) {
        try {
            Json result = handler.handle(arguments.hasValue() ? arguments : Json.object());
            return result(result == null || result.isAbsent() ? "{}" : result.string(result.toString()), false);
        } catch (MethodException e) {
            return result(e.reason() + (e.data().hasValue() ? "\n" + e.data() : ""), true);
        } catch (InterruptedException e) {
            return result("The call was cancelled", true);
        } catch (Throwable e) {
            System.Logger log = System.getLogger(Extensions.class.getName());
            log.log(System.Logger.Level.WARNING, "The handler of " + description.name() + " threw an exception", e);
            return result(requireNonNullElse(e.getMessage(), e.toString()), true);
        }
    }

    private static Json result(String text, boolean failed) {
        return Json.object("content", Json.array(Json.object("type", "text", "text", text)), "isError", failed);
    }
}
