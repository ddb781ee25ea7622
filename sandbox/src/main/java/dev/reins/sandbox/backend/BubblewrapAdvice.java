package dev.reins.sandbox.backend;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Says why bubblewrap could not make a sandbox, and what to do about that. */
final class BubblewrapAdvice {
    private static final Path APPARMOR_SWITCH = Path.of("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");

    private BubblewrapAdvice() {}

    /** For what bubblewrap has just printed on this machine. */
    static String here(String output, Path bubblewrap) {
        boolean restricted;
        try {
            restricted = Files.readAllLines(APPARMOR_SWITCH).equals(List.of("1"));
        } catch (IOException noSuchSwitch) {
            restricted = false;
        }
        return of(output, PrivateFiles.realPath(bubblewrap), restricted);
    }

    static String of(String output, Path bubblewrap, boolean appArmorRestricts) {
        String said = output.isBlank()
                ? "Bubblewrap ended with no message."
                : "It said: " + output.strip().replaceFirst("\\.?$", ".");
        boolean refused = output.matches("(?is).*(not permitted|permission|namespace).*");
        if (output.contains("RTM_NEWADDR")
                || output.contains("uid map: Permission denied")
                || (appArmorRestricts && refused)) {
            return said
                    + " AppArmor keeps bubblewrap from user namespaces, as it does on Ubuntu since 23.10. To allow them, run:\n"
                    + "  echo 'abi <abi/4.0>, profile bwrap " + bubblewrap
                    + " flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap\n"
                    + "  sudo apparmor_parser -r /etc/apparmor.d/bwrap";
        } else if (output.contains("Unknown option")) {
            return said + " Install bubblewrap 0.5 or later.";
        } else if (output.contains("mount proc")) {
            return said + " A container hides parts of /proc. Start it with --security-opt systempaths=unconfined.";
        } else if (refused) {
            return said
                    + " The system allows no user namespaces. Check that `sysctl user.max_user_namespaces` is above 0, and that"
                    + " kernel.unprivileged_userns_clone is 1 where it exists. Start a container with --security-opt seccomp=unconfined.";
        }
        return said
                + " Check that `bwrap --unshare-all --ro-bind / / true` works, and that the paths in the sandbox's settings can be read.";
    }
}
