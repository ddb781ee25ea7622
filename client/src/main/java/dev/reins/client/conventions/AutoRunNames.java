package dev.reins.client.conventions;

import java.util.List;

/** Lists the files and folders of a workspace from which git, an editor or an agent later runs code, unasked. */
public final class AutoRunNames {
    /** A new one takes effect too, so the sandbox does not let these be created. */
    public static final List<String> READ_WHEN_CREATED = List.of(
            ".vscode",
            ".idea",
            ".zed",
            ".cursor",
            ".claude",
            ".codex",
            ".gemini",
            ".qwen",
            ".pi",
            ".mcp.json",
            ".envrc");

    /** Their programs fail on a folder of that name, or run nothing from a new one until they are told to. */
    public static final List<String> READ_IF_SET_UP = List.of(
            ".gitmodules",
            ".husky",
            ".pre-commit-config.yaml",
            "lefthook.yml",
            ".lefthook.yml",
            ".devcontainer",
            ".reins",
            "opencode.json",
            "opencode.jsonc",
            ".aider.conf.yml");

    private AutoRunNames() {}
}
