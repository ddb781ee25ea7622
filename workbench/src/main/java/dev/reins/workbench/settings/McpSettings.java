package dev.reins.workbench.settings;

import dev.reins.client.model.McpServer;
import dev.reins.workbench.secrets.Secrets;
import dev.reins.workbench.secrets.Value;
import dev.reins.workbench.usage.UsageException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** An MCP server, before its secrets are looked up. Its text form holds no more than its name. */
public sealed interface McpSettings {
    String name();

    /**
     * The server as an agent is told of it. The masker learns each of its values.
     *
     * @throws UsageException if a secret is missing, or the server is of a type that Reins cannot use
     */
    McpServer resolve(Secrets secrets);

    /** A program that the agent starts. */
    record Local(String name, List<String> argv, Variables env) implements McpSettings {
        @Override
        public McpServer resolve(Secrets secrets) {
            return new McpServer.Stdio(name, argv.getFirst(), argv.subList(1, argv.size()), masked(env, secrets));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A server on Streamable HTTP, or on server-sent events. */
    record Remote(String name, Value address, boolean sse, Variables headers) implements McpSettings {
        @Override
        public McpServer resolve(Secrets secrets) {
            Map<String, String> values = masked(headers, secrets);
            URI url = Reading.webAddress(address.resolve(secrets), address.place());
            return sse ? new McpServer.Sse(name, url, values) : new McpServer.Http(name, url, values);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A server of a type that Reins cannot use. */
    record Refused(String name, String refusal) implements McpSettings {
        @Override
        public McpServer resolve(Secrets secrets) {
            throw new UsageException(refusal);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static Map<String, String> masked(Variables variables, Secrets secrets) {
        Map<String, String> values = variables.resolve(secrets);
        secrets.masker().rememberSecretsAmong(values);
        return values;
    }
}
