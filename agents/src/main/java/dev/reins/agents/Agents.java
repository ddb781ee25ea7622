package dev.reins.agents;

/**
 * The built-in agents.
 *
 * {@snippet :
 * try (var client = AcpClient.builder().agent(Agents.preset("claude")).permissions(Policy.reads()).connect()) {
 *     TurnResult result = client.newSession(Path.of(".")).prompt("Why is the build slow?").await();
 * }
 * }
 */
public final class Agents {
    private Agents() {}

    /**
     * A built-in agent: the copy on this machine, or else its package, which npm installs in the cache at the first start. The registry plays no part;
     * for that, use a {@link Catalogue}. The first use of anvil, muse-acp or draupnir waits for its latest version.
     *
     * @param id claude, codex, gemini, copilot, opencode, goose, kiro, codebuddy, cursor, qwen, pi, anvil, muse-acp,
     *     draupnir or aider, or an alias of one
     * @throws IllegalArgumentException for any other
     */
    public static Agent preset(String id) {
        Preset preset = Presets.named(id);
        if (preset == null) {
            throw new IllegalArgumentException("There is no built-in agent \"" + id + "\". They are: "
                    + String.join(", ", Presets.ALL.stream().map(Preset::id).toList()) + ".");
        }
        return Catalogue.builder().build().preset(preset);
    }
}
