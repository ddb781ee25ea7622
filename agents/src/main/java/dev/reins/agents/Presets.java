package dev.reins.agents;

import static dev.reins.agents.SignIn.Strategy.ENVIRONMENT;
import static dev.reins.agents.SignIn.Strategy.INTERACTIVE;
import static dev.reins.agents.SignIn.Strategy.PRE_CONFIGURED;

import dev.reins.agents.Preset.PresetBuilder;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.ReleaseFeed;
import dev.reins.agents.registry.ReleaseFeed.NpmFeed;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of built-in agents, and the few things that are particular to one of them. */
final class Presets {
    static final String CURSOR_PROGRAM = "cursor-agent";
    private static final String NO_KEYRING = "GOOSE_DISABLE_KEYRING";

    static final List<Preset> ALL = List.of(
            new PresetBuilder("claude", "Claude Agent", "Anthropic's Claude, through its ACP adapter")
                    .aliases("claude-acp", "claude-code-acp", "claude-code")
                    .programs("claude-agent-acp", "claude-code-acp")
                    .packages(
                            "@agentclientprotocol/claude-agent-acp",
                            "@zed-industries/claude-agent-acp",
                            "@zed-industries/claude-code-acp")
                    .adapts("claude")
                    .variables("ANTHROPIC_API_KEY")
                    .signsIn(INTERACTIVE),
            new PresetBuilder("codex", "Codex", "OpenAI's Codex, through its ACP adapter")
                    .aliases("codex-acp")
                    .programs("codex-acp")
                    .packages("@agentclientprotocol/codex-acp", "@zed-industries/codex-acp")
                    .adapts("codex")
                    .variables("CODEX_API_KEY", "OPENAI_API_KEY", "CODEX_HOME")
                    .signsIn(INTERACTIVE),
            new PresetBuilder("gemini", "Gemini CLI", "Google's agent for the Gemini models")
                    .aliases("gemini-cli")
                    .programs("gemini")
                    .packages("@google/gemini-cli")
                    .args("--acp")
                    .variables("GEMINI_API_KEY")
                    .signsIn(ENVIRONMENT),
            new PresetBuilder("copilot", "GitHub Copilot", "GitHub's Copilot CLI")
                    .aliases("github-copilot-cli")
                    .programs("copilot")
                    .packages("@github/copilot")
                    .args("--acp")
                    .variables("COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN")
                    .signsIn(INTERACTIVE),
            new PresetBuilder("opencode", "OpenCode", "An open agent for the models of many providers")
                    .aliases("opencode-ai")
                    .programs("opencode")
                    .packages("opencode-ai")
                    .args("acp")
                    .variables("OPENCODE_CONFIG")
                    .signsIn(PRE_CONFIGURED),
            new PresetBuilder("goose", "Goose", "An open agent that began at Block")
                    .programs("goose")
                    .args("acp")
                    .guide("https://block.github.io/goose")
                    .setup("configure")
                    .variables("GOOSE_PATH_ROOT", "GOOSE_PROVIDER", "GOOSE_MODEL", NO_KEYRING)
                    .signsIn(PRE_CONFIGURED),
            new PresetBuilder("kiro", "Kiro CLI", "The agent of Amazon's Kiro")
                    .aliases("kiro-cli")
                    .programs("kiro-cli")
                    .args("acp")
                    .guide("https://kiro.dev/docs/cli")
                    .setup("login")
                    .signsIn(PRE_CONFIGURED),
            new PresetBuilder("codebuddy", "CodeBuddy", "Tencent's CodeBuddy Code")
                    .aliases("codebuddy-code")
                    .programs("codebuddy")
                    .packages("@tencent-ai/codebuddy-code")
                    .args("--acp")
                    .variables("CODEBUDDY_API_KEY", "CODEBUDDY_AUTH_TOKEN", "CODEBUDDY_INTERNET_ENVIRONMENT")
                    .signsIn(ENVIRONMENT),
            new PresetBuilder("cursor", "Cursor", "The Cursor CLI, which is installed apart from the editor")
                    .aliases("cursor-agent")
                    .programs(CURSOR_PROGRAM)
                    .args("acp")
                    .guide("https://cursor.com/cli")
                    .variables("CURSOR_API_KEY")
                    .signsIn(INTERACTIVE),
            new PresetBuilder("qwen", "Qwen Code", "Alibaba's agent for the Qwen models")
                    .aliases("qwen-code")
                    .programs("qwen")
                    .packages("@qwen-code/qwen-code")
                    .args("--acp")
                    .variables("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_MODEL")
                    .signsIn(ENVIRONMENT),
            new PresetBuilder("pi", "Pi", "The pi coding agent, through its ACP adapter")
                    .aliases("pi-acp")
                    .programs("pi-acp")
                    .packages("pi-acp")
                    .adapts("pi")
                    .signsIn(INTERACTIVE),
            new PresetBuilder("anvil", "Anvil", "Brokk's ACP agent")
                    .packages("@brokkai/anvil")
                    .latest(new NpmFeed("@brokkai/anvil"))
                    .signsIn(INTERACTIVE),
            new PresetBuilder("muse-acp", "Muse ACP", "An adapter for Muse Code, which must be installed and signed in")
                    .packages("@brokkai/muse-acp")
                    .latest(new NpmFeed("@brokkai/muse-acp"))
                    .signsIn(PRE_CONFIGURED),
            new PresetBuilder("draupnir", "Draupnir", "A native ACP agent, from its latest release")
                    .latest(new ReleaseFeed.GitHubFeed("foundev/draupnir", "brokk-draupnir", "draupnir"))
                    .signsIn(INTERACTIVE),
            new PresetBuilder("aider", "Aider", "A pair programmer that speaks no ACP, run on a terminal")
                    .programs("aider")
                    .args("--no-pretty", "--no-fancy-input", "--no-check-update", "--no-show-release-notes")
                    .guide("https://aider.chat/docs/install.html")
                    .variables("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "AIDER_MODEL")
                    .signsIn(PRE_CONFIGURED));

    private Presets() {}

    static @Nullable Preset named(String word) {
        for (Preset preset : ALL) {
            if (preset.answersTo(word)) {
                return preset;
            }
        }
        return null;
    }

    /** The preset that a command starts, whatever its further arguments. */
    static @Nullable Preset startedBy(NormalizedCommand normalized) {
        for (Preset preset : ALL) {
            if ((normalized.runner() == null ? preset.programs() : preset.packages()).contains(normalized.name())) {
                return preset;
            }
        }
        return null;
    }

    /** The preset's program on this machine; null if the user has installed none. */
    static @Nullable Path find(Preset preset, Machine machine) {
        for (String program : preset.programs()) {
            Path found = machine.find(program);
            if (found != null) {
                return found;
            }
        }
        Path agent = preset.programs().contains(CURSOR_PROGRAM) ? machine.find("agent") : null;
        return isCursor(agent) ? agent : null;
    }

    /** Cursor's installer links {@code agent} to its program, and other vendors' installers take the same name. */
    static boolean isCursor(@Nullable Path program) {
        try {
            return program != null && program.toRealPath().endsWith(CURSOR_PROGRAM);
        } catch (IOException gone) {
            return false;
        }
    }

    /** The profile of a built-in agent that runs on a terminal, unless its command makes it speak ACP. */
    static @Nullable TerminalProfile terminal(Preset preset, List<String> argv) {
        return preset.id().equals("aider") && !argv.contains("--acp") ? AiderProfile.PROFILE : null;
    }

    static boolean neverAsks(Preset preset) {
        return preset.id().equals("pi");
    }

    /** The variables that the agent gets unless the user has set them. */
    static Map<String, String> defaults(Preset preset, Machine machine) {
        // A Goose with a folder of its own keeps its secrets there too, apart from those in the user's keychain.
        boolean ownFolder = !gooseRoot(preset, machine).isEmpty();
        return ownFolder && machine.get(NO_KEYRING).isEmpty() ? Map.of(NO_KEYRING, "1") : Map.of();
    }

    /** What will probably keep the agent from working although it starts. */
    static Optional<String> advice(Preset preset, Machine machine) {
        String root = gooseRoot(preset, machine);
        boolean hasProvider = !machine.get("GOOSE_PROVIDER").isEmpty();
        if (!root.isEmpty() && !hasProvider && !new File(root, "config/config.yaml").exists()) {
            return Optional.of("Goose has no settings in " + root
                    + ". Sign in to it, or run `goose configure` with the same GOOSE_PATH_ROOT.");
        } else if (preset.id().equals("pi")
                && machine.get("PI_ACP_PI_COMMAND").isEmpty()
                && machine.onPath("pi") == null) {
            return Optional.of(
                    "The adapter for Pi needs the program pi, which is not on the PATH. See https://pi.dev.");
        }
        return Optional.empty();
    }

    private static String gooseRoot(Preset preset, Machine machine) {
        return preset.id().equals("goose") ? machine.get("GOOSE_PATH_ROOT") : "";
    }
}
