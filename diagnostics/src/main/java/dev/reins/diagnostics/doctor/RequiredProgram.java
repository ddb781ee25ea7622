package dev.reins.diagnostics.doctor;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program that some agents or features need. */
enum RequiredProgram {
    NODE(
            "Node.js",
            "node",
            20,
            "Most agents are installed by its npm. Install Node.js 22 or later from https://nodejs.org."),
    UV("uv", "uv", 0, "Only agents written in Python need it. Install it as https://docs.astral.sh/uv says."),
    GIT("git", "git", 0, "Diffs, undo, worktrees and batches need it. Install it with your system's package manager.");

    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private final String label;
    private final String program;
    private final int leastMajor;
    private final String remedy;

    RequiredProgram(String label, String program, int leastMajor, String remedy) {
        this.label = label;
        this.program = program;
        this.leastMajor = leastMajor;
        this.remedy = remedy;
    }

    DoctorFinding check() {
        String said;
        try {
            said = askForVersion();
        } catch (IOException e) {
            return DoctorFinding.warning(label, program + " is not on the PATH.", remedy);
        }
        Matcher version = Pattern.compile("(\\d{1,9})\\.[\\d.]*\\d").matcher(said);
        if (!version.find()) {
            return DoctorFinding.warning(label, "`" + program + " --version` gave no version.", remedy);
        } else if (Integer.parseInt(version.group(1)) < leastMajor) {
            return DoctorFinding.warning(label, version.group() + " is too old for most agents.", remedy);
        }
        return DoctorFinding.ok(label, version.group());
    }

    /** Empty if it fails or hangs. */
    private String askForVersion() throws IOException {
        try {
            var result = Subprocess.run(Subprocess.builder(List.of(program, "--version")), "", TIME_LIMIT);
            return result.status() == 0 ? result.text() : "";
        } catch (Subprocess.TimeLimitException | InterruptedIOException e) {
            return "";
        }
    }
}
