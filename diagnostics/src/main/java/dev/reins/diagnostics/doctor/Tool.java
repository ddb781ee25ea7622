package dev.reins.diagnostics.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program that some agents or features need. */
enum Tool {
    NODE(
            "Node.js",
            "node",
            20,
            "Most agents are installed by its npm. Install Node.js 22 or later from https://nodejs.org."),
    UV("uv", "uv", 0, "Only agents written in Python need it. Install it as https://docs.astral.sh/uv says."),
    GIT("git", "git", 0, "Diffs, undo, worktrees and batches need it. Install it with your system's package manager.");

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String label;
    private final String program;
    private final int leastMajor;
    private final String remedy;

    Tool(String label, String program, int leastMajor, String remedy) {
        this.label = label;
        this.program = program;
        this.leastMajor = leastMajor;
        this.remedy = remedy;
    }

    Finding check() {
        String said;
        try {
            said = askForVersion();
        } catch (IOException e) {
            return new Finding(label, Finding.Status.WARNING, program + " is not on the PATH.", remedy);
        }
        Matcher version = Pattern.compile("(\\d{1,9})\\.[\\d.]*\\d").matcher(said);
        if (!version.find()) {
            return new Finding(label, Finding.Status.WARNING, "`" + program + " --version` gave no version.", remedy);
        } else if (Integer.parseInt(version.group(1)) < leastMajor) {
            return new Finding(label, Finding.Status.WARNING, version.group() + " is too old for most agents.", remedy);
        }
        return Finding.ok(label, version.group());
    }

    /** Empty if it fails or hangs. */
    private String askForVersion() throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(program, "--version").redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("REINS_TOKEN");
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            InputStream out = process.getInputStream();
            return process.waitFor(PATIENCE) && process.exitValue() == 0
                    ? new String(out.readNBytes(out.available()), UTF_8)
                    : "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "";
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
