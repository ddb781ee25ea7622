package dev.reins.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.sandbox.network.Destination;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the servers that an agent is set up to use: the base URL in its variables, and the URLs in its own settings, which it cannot change. */
final class AgentServers {
    private static final Pattern URL_VARIABLE = Pattern.compile(".*(BASE_URL|API_BASE|_ENDPOINT)|OLLAMA_HOST");
    /** Any agent may follow these. Another variable with such a name may well be about the user's own product. */
    private static final Pattern OF_PROVIDER = Pattern.compile(
            "(ANTHROPIC|OPENAI|AZURE_OPENAI|GEMINI|GOOGLE_GEMINI|GOOGLE_VERTEX|OPENROUTER|OLLAMA|LM_STUDIO)_.*");

    private static final Pattern IN_SETTINGS =
            Pattern.compile("(?im)^(?!\\s*(?:#|//)).*?url\"?\\s*[:=]\\s*[\"']?(https?://[^\\s\"']+)");
    private static final Pattern URL = Pattern.compile("(?is)(?:(https?)://)?(?:[^/?#]*@)?([^/?#]+).*");
    private static final int OLLAMA_PORT = 11_434;

    private AgentServers() {}

    static List<Destination> of(SandboxBuilder given) throws IOException {
        List<String> urls = new ArrayList<>();
        Map<String, String> environment = given.agentEnvironment();
        environment.forEach((name, value) -> {
            boolean own = !value.equals(given.environment.get(name))
                    || given.needs.variables().stream().anyMatch(name::startsWith);
            if (URL_VARIABLE.matcher(name).matches()
                    && (own || OF_PROVIDER.matcher(name).matches())) {
                urls.add(value);
            }
        });
        for (String setting : given.needs.settings()) {
            Path path = AgentNeeds.locate(setting, given.home(), environment).path();
            boolean holdsSettings = setting.startsWith("{XDG_CONFIG_HOME") && Files.isDirectory(path);
            for (Path file : holdsSettings ? PrivateFiles.list(path) : List.of(path)) {
                if (file.toString().matches("(?s).*\\.(jsonc?|toml|yaml|env)")
                        && Files.isRegularFile(file)
                        && Files.isReadable(file)) {
                    IN_SETTINGS
                            .matcher(new String(Files.readAllBytes(file), UTF_8).replaceAll("[,{]", "\n"))
                            .results()
                            .forEach(found -> urls.add(found.group(1)));
                }
            }
        }
        return urls.stream().flatMap(url -> Stream.ofNullable(destination(url))).toList();
    }

    /** Only Ollama's variable is written with no scheme. */
    private static @Nullable Destination destination(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            return null;
        }
        return Destination.parse(
                parts.group(2),
                parts.group(1) == null ? OLLAMA_PORT : parts.group(1).length() == 5 ? 443 : 80);
    }
}
