package dev.reins.store.settings;

import dev.reins.client.model.McpServer;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.EnvFile;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.secrets.SettingText.ReferenceScope;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An MCP server, before its references are looked up. Its text form holds no more than its name. */
public sealed interface McpSettings {
    String name();

    /**
     * The server as an agent that works in this folder is told of it. The masker learns the secrets among its values.
     *
     * @throws UsageException if a reference cannot be filled in, or the entry cannot be used
     */
    McpServer resolve(Secrets secrets, Path workspace);

    /** For a use outside any session, where the current folder stands for the workspace. */
    default McpServer resolve(Secrets secrets) {
        return resolve(secrets, Path.of("").toAbsolutePath());
    }

    /**
     * A program that the agent starts.
     *
     * @param base where a relative command starts if there is no {@code cwd}
     */
    record LocalServer(
            String name,
            SettingText command,
            List<SettingText> args,
            VariableSettings env,
            @Nullable SettingText envFile,
            @Nullable SettingText cwd,
            Path base)
            implements McpSettings {
        /** ACP has no field for a server's folder, so a shell goes there first. */
        private static final List<String> IN_FOLDER = List.of("-c", "cd \"$0\" && exec \"$@\"");

        @Override
        public McpServer resolve(Secrets secrets, Path workspace) {
            return inItsFolder(program(secrets, workspace), secrets, workspace);
        }

        /** The server without regard to its {@code cwd}, so that its command is the program itself. */
        public McpServer.Stdio program(Secrets secrets, Path workspace) {
            ReferenceScope outer = new ReferenceScope(secrets, workspace, Map.of());
            Map<String, String> values = new LinkedHashMap<>();
            if (envFile != null) {
                values.putAll(EnvFile.read(path(envFile, envFile.resolve(outer), workspace, secrets)));
            }
            values.putAll(env.resolve(outer));
            secrets.masker().rememberSecretsAmong(values);
            // The README of mcp-remote, for one, has args refer to the server's own env.
            ReferenceScope inner = new ReferenceScope(secrets, workspace, values);
            List<String> words = new ArrayList<>();
            for (SettingText arg : args) {
                words.add(arg.resolve(inner));
            }
            var _ = secrets.masker().serverArguments(words);
            String program = command.resolve(inner).strip();
            if (program.isEmpty()) {
                throw command.location().mistake("is empty once it is filled in. Set the variable that it names.");
            } else if (program.indexOf('/') >= 0) {
                Path from = cwd == null ? base : folder(secrets, workspace);
                program = path(command, program, from, secrets).toString();
            }
            return new McpServer.Stdio(name, program, words, values);
        }

        /** A server that {@link #program} gave, as one that starts in its {@code cwd}. */
        public McpServer.Stdio inItsFolder(McpServer.Stdio server, Secrets secrets, Path workspace) {
            Path folder = folder(secrets, workspace);
            if (folder.equals(workspace)) {
                return server;
            }
            List<String> words = new ArrayList<>(IN_FOLDER);
            words.addAll(List.of(folder.toString(), server.command()));
            words.addAll(server.args());
            return new McpServer.Stdio(name, "/bin/sh", words, server.env());
        }

        private Path folder(Secrets secrets, Path workspace) {
            if (cwd == null) {
                return workspace;
            }
            Path folder = path(cwd, cwd.resolve(new ReferenceScope(secrets, workspace, Map.of())), workspace, secrets);
            if (!folder.equals(workspace) && Files.isDirectory(workspace) && !Files.isDirectory(folder)) {
                throw cwd.location().mistake("is " + folder + ", which is no folder. Correct it.");
            }
            return folder;
        }

        private static Path path(SettingText value, String text, Path from, Secrets secrets) {
            Path path = ReadContext.path(text, secrets.home(), value.location());
            return ReadContext.resolve(from, path);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A server on Streamable HTTP, or on server-sent events. */
    record RemoteServer(String name, SettingText address, boolean sse, VariableSettings headers)
            implements McpSettings {
        @Override
        public McpServer resolve(Secrets secrets, Path workspace) {
            ReferenceScope scope = new ReferenceScope(secrets, workspace, Map.of());
            Map<String, String> values = headers.resolve(scope);
            values.replaceAll((_, value) -> value.strip());
            secrets.masker().rememberSecretsAmong(values);
            values.forEach((header, value) -> {
                if (value.matches("(?s).*[\\r\\n\\u00A0].*")) {
                    throw headers.locationOf(header)
                            .mistake("holds a line break or a no-break space, as copied text may. Type it again.");
                }
            });
            String text = address.resolve(scope);
            secrets.masker().rememberIfSecret("", text);
            URI url = ReadContext.webAddress(text, address.location());
            return sse ? new McpServer.Sse(name, url, values) : new McpServer.Http(name, url, values);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** An entry with a mistake in it, or of a kind that Reins cannot use. It stops nothing but its own use. */
    record RefusedServer(String name, String refusal) implements McpSettings {
        @Override
        public McpServer resolve(Secrets secrets, Path workspace) {
            throw new UsageException(refusal);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
