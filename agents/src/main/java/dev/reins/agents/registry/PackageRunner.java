package dev.reins.agents.registry;

import java.util.List;

/** A program that runs a package by name: npx or uvx. Reins runs uvx, and in place of npx installs with npm. */
public enum PackageRunner {
    NPX("npx", "Node.js", "https://nodejs.org"),
    UVX("uvx", "uv", "https://docs.astral.sh/uv");

    private final String program;
    private final String product;
    private final String home;

    PackageRunner(String program, String product, String home) {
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

    /** The program that Reins needs to get a package. */
    public String fetcher() {
        return this == NPX ? "npm" : program;
    }

    /** What to tell a user who lacks it. */
    public String remedy() {
        return "It needs " + fetcher() + ", which is not on the PATH. Install " + product + " from " + home + ".";
    }
}
