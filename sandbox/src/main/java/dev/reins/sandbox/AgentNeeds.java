package dev.reins.sandbox;

import dev.reins.sandbox.files.Placeholder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one built-in agent needs from a sandbox. A path is relative to the home folder, or starts with a variable that may replace a
 * folder, as in <code>{CODEX_HOME:.codex}/config.toml</code>.
 *
 * @param state what holds its sign-in and its sessions
 * @param settings what names commands or gives instructions, which it would later follow outside the sandbox
 * @param variables how the names of its own variables start
 * @param telemetry hosts that are refused with no question, since it works without them
 */
record AgentNeeds(
        List<String> state, List<String> settings, List<String> variables, List<String> hosts, List<String> telemetry) {
    static final AgentNeeds UNKNOWN = needs("", "", "", "", "");

    /** For the agents that take the models of any provider. */
    private static final String PROVIDER_VARIABLES =
            "ANTHROPIC_ OPENAI_ GEMINI_ GOOGLE_GENERATIVE_AI_ OPENROUTER_ DEEPSEEK_ GROQ_ MISTRAL_ XAI_ OLLAMA_";

    private static final String PROVIDER_HOSTS =
            "api.anthropic.com api.openai.com auth.openai.com chatgpt.com generativelanguage.googleapis.com"
                    + " openrouter.ai api.deepseek.com api.groq.com api.mistral.ai api.x.ai *.githubcopilot.com";

    private static final Pattern REPLACEABLE = Pattern.compile("\\{(\\w+):([^}]*)}/?(.*)");

    static AgentNeeds of(String builtIn) {
        return switch (builtIn) {
            case "claude" ->
                needs(
                        "{CLAUDE_CONFIG_DIR:.claude} {CLAUDE_CONFIG_DIR:}/.claude.json",
                        within(
                                "{CLAUDE_CONFIG_DIR:.claude}",
                                "settings.json settings.local.json CLAUDE.md hooks commands agents skills plugins rules local"),
                        "ANTHROPIC_ CLAUDE_",
                        "api.anthropic.com mcp-proxy.anthropic.com claude.ai platform.claude.com",
                        "*.datadoghq.com statsig.anthropic.com cdn.growthbook.io");
            case "codex" ->
                needs(
                        "{CODEX_HOME:.codex}",
                        within("{CODEX_HOME:.codex}", "config.toml hooks.json AGENTS.md rules prompts"),
                        "CODEX_ OPENAI_",
                        "api.openai.com auth.openai.com chatgpt.com",
                        "ab.chatgpt.com");
            case "gemini" ->
                needs(
                        "{GEMINI_CLI_HOME:}/.gemini",
                        within(
                                "{GEMINI_CLI_HOME:}/.gemini",
                                "settings.json trustedFolders.json GEMINI.md .env commands extensions policies skills"),
                        "GEMINI_ GOOGLE_API_KEY GOOGLE_GEMINI_",
                        "generativelanguage.googleapis.com cloudcode-pa.googleapis.com aiplatform.googleapis.com oauth2.googleapis.com www.googleapis.com accounts.google.com",
                        "play.googleapis.com");
            case "qwen" ->
                needs(
                        "{QWEN_HOME:.qwen}",
                        within(
                                "{QWEN_HOME:.qwen}",
                                "settings.json trustedFolders.json QWEN.md .env commands extensions skills"),
                        "QWEN_ DASHSCOPE_ OPENAI_",
                        "chat.qwen.ai portal.qwen.ai dashscope.aliyuncs.com dashscope-intl.aliyuncs.com dashscope-us.aliyuncs.com coding.dashscope.aliyuncs.com coding-intl.dashscope.aliyuncs.com",
                        "*.rum.aliyuncs.com");
            case "opencode" ->
                needs(
                        "{XDG_DATA_HOME:.local/share}/opencode {XDG_STATE_HOME:.local/state}/opencode",
                        "{XDG_CONFIG_HOME:.config}/opencode {XDG_DATA_HOME:.local/share}/opencode/bin",
                        "OPENCODE_ " + PROVIDER_VARIABLES,
                        "opencode.ai *.opencode.ai models.dev " + PROVIDER_HOSTS,
                        "");
            case "pi" ->
                needs(
                        ".pi/pi-acp {PI_CODING_AGENT_DIR:.pi/agent}",
                        within(
                                "{PI_CODING_AGENT_DIR:.pi/agent}",
                                "settings.json models.json AGENTS.md extensions skills prompts bin npm git"),
                        "PI_ " + PROVIDER_VARIABLES,
                        PROVIDER_HOSTS,
                        "pi.dev");
            case "goose" ->
                needs(
                        "{XDG_DATA_HOME:.local/share}/goose {XDG_STATE_HOME:.local/state}/goose",
                        "{XDG_CONFIG_HOME:.config}/goose",
                        "GOOSE_ " + PROVIDER_VARIABLES,
                        PROVIDER_HOSTS,
                        "");
            case "aider" -> needs(".aider", "", "AIDER_ " + PROVIDER_VARIABLES, PROVIDER_HOSTS, "");
            case "copilot" ->
                needs(
                        "{COPILOT_HOME:.copilot}",
                        within("{COPILOT_HOME:.copilot}", "mcp-config.json hooks pkg"),
                        "COPILOT_",
                        "*.githubcopilot.com api.github.com",
                        "");
            default -> UNKNOWN;
        };
    }

    /** Where one of its paths is, and what has to stand there if nothing does. */
    static Placeholder locate(String path, Path home, Map<String, String> environment) {
        Matcher parts = REPLACEABLE.matcher(path);
        String named = parts.matches() ? environment.getOrDefault(parts.group(1), "") : "";
        Path place = parts.matches()
                ? home.resolve(named.isEmpty() ? parts.group(2) : named).resolve(parts.group(3))
                : home.resolve(path);
        return new Placeholder(place, path.endsWith(".json") ? "{}\n" : path.matches(".*\\.(toml|md|env)") ? "" : null);
    }

    private static String within(String folder, String names) {
        return names.replaceAll("(?<!\\S)(?=\\S)", folder + "/");
    }

    private static AgentNeeds needs(String state, String settings, String variables, String hosts, String telemetry) {
        return new AgentNeeds(words(state), words(settings), words(variables), words(hosts), words(telemetry));
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
