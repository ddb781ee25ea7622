package dev.reins.agents;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.PackageRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent's command, reduced to the package or program that it starts and its arguments. It leaves out the program's folder, its
 * version and the runner's flags, so that two commands can be compared.
 *
 * @param runner null if the program is run directly
 * @param name the package's or the program's
 * @param args the agent's own
 */
record NormalizedCommand(@Nullable PackageRunner runner, String name, List<String> args) {
    private static final Set<String> ACP_SWITCHES = Set.of("acp", "--acp", "--experimental-acp");

    /** As {@link #of(List)}, where a program that is called {@code agent} goes by whose it is on this machine. */
    static NormalizedCommand of(List<String> argv, Machine machine) {
        NormalizedCommand normalized = of(argv);
        boolean plainAgent = normalized.runner == null && normalized.name.equals("agent");
        boolean cursor = plainAgent && Presets.isCursor(machine.onPath(argv.getFirst()));
        return cursor ? new NormalizedCommand(null, Presets.CURSOR_PROGRAM, normalized.args) : normalized;
    }

    static NormalizedCommand of(List<String> argv) {
        String program = argv.getFirst().substring(argv.getFirst().lastIndexOf('/') + 1);
        PackageRunner runner = switch (program) {
            case "npx", "bunx", "pnpx" -> PackageRunner.NPX;
            case "uvx" -> PackageRunner.UVX;
            default -> null;
        };
        String named = null;
        for (int i = 1; runner != null && i < argv.size(); i++) {
            String word = argv.get(i);
            if (word.matches("-p|--package|--from") && i + 1 < argv.size()) {
                named = argv.get(++i);
            } else if (word.matches("--(package|from)=.*")) {
                named = word.substring(word.indexOf('=') + 1);
            } else if (!word.startsWith("-")) {
                String name = requireNonNullElse(named, word).replaceFirst("(?<=.)(@|==).*", "");
                return new NormalizedCommand(runner, name, argv.subList(i + 1, argv.size()));
            }
        }
        return new NormalizedCommand(null, program, argv.subList(1, argv.size()));
    }

    /** The words of a command that come before the agent's own arguments. */
    static List<String> start(List<String> argv) {
        return argv.subList(0, argv.size() - of(argv).args.size());
    }

    /** Its arguments without the one that makes an agent speak ACP. */
    List<String> options() {
        List<String> options = new ArrayList<>(args);
        options.removeAll(ACP_SWITCHES);
        return options;
    }

    /** Equal for two commands that start the same agent in the same way. */
    String identity() {
        Preset preset = Presets.startedBy(this);
        return (preset != null ? preset.id() : runner + ":" + name) + " " + options();
    }
}
