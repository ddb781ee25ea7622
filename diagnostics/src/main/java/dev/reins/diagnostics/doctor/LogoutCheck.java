package dev.reins.diagnostics.doctor;

import static dev.reins.diagnostics.doctor.DoctorFinding.ok;
import static dev.reins.diagnostics.doctor.DoctorFinding.warning;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Asks systemd's login manager whether logging out ends the user's processes, and with them any background session. */
record LogoutCheck(Map<String, String> env) {
    private static final String CHECK = "Logging out";
    private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    DoctorFinding check() {
        Path busctl = Subprocess.findProgram("busctl", env.getOrDefault("PATH", ""));
        List<String> values = busctl == null ? List.of() : properties(busctl);
        if (values.size() != 3) {
            return ok(CHECK, "no systemd login manager answers, which is what would end background sessions");
        }
        String user = "\"" + System.getProperty("user.name") + "\"";
        boolean listsSome = !values.get(1).equals("as 0");
        boolean killed = !values.get(2).contains(user)
                && (listsSome ? values.get(1).contains(user) : values.getFirst().equals("b true"));
        return killed
                ? warning(
                        CHECK,
                        "ends your processes here (KillUserProcesses), so background sessions stop. They can be resumed.",
                        "Run `loginctl enable-linger` once, and start work with `systemd-run --user --scope reins start …`.")
                : ok(CHECK, "systemd does not end the processes of a login session");
    }

    /** One line for each, such as {@code b true} and {@code as 1 "root"}. */
    private static List<String> properties(Path busctl) {
        List<String> command = List.of(
                busctl.toString(),
                "get-property",
                "org.freedesktop.login1",
                "/org/freedesktop/login1",
                "org.freedesktop.login1.Manager",
                "KillUserProcesses",
                "KillOnlyUsers",
                "KillExcludeUsers");
        try {
            return new String(
                            Subprocess.run(Subprocess.builder(command), "", TIME_LIMIT)
                                    .checked(),
                            UTF_8)
                    .lines()
                    .toList();
        } catch (IOException noLoginManager) {
            return List.of();
        }
    }
}
