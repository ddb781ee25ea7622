package dev.reins.agents.registry;

import java.util.List;

/** A program that fetches a package and runs it. */
public enum Runner {
    NPX("npx", "Node.js", "https://nodejs.org"),
    UVX("uvx", "uv", "https://docs.astral.sh/uv");

    private final String program;
    private final String product;
    private final String home;

    Runner(String program, String product, String home) {
        this.program = program;
        this.product = product;
        this.home = home;
    }

    public String program() {
        return program;
    }

    public String product() {
        return product;
    }

    public List<String> command(String spec) {
        return this == NPX ? List.of(program, "--yes", spec) : List.of(program, spec);
    }

    /** What to tell a user who lacks it. */
    public String remedy() {
        return "It needs " + program + ", which is not on the PATH. Install " + product + " from " + home + ".";
    }
}
