package dev.reins.client.model;

import java.net.URI;
import java.util.List;
import java.util.Map;

/** An MCP server that the agent is to connect to. Its text form is its name alone, because the rest may be secret. */
public sealed interface McpServer {
    /** The name that the agent knows it by. */
    String name();

    /** A program that the agent starts. */
    record Stdio(String name, String command, List<String> args, Map<String, String> env) implements McpServer {
        /** Copies the arguments and the environment. */
        public Stdio {
            args = List.copyOf(args);
            env = Map.copyOf(env);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A server on Streamable HTTP. */
    record Http(String name, URI url, Map<String, String> headers) implements McpServer {
        /** Copies the headers. */
        public Http {
            headers = Map.copyOf(headers);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A server on server-sent events, which only ACP v1 has. */
    record Sse(String name, URI url, Map<String, String> headers) implements McpServer {
        /** Copies the headers. */
        public Sse {
            headers = Map.copyOf(headers);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
