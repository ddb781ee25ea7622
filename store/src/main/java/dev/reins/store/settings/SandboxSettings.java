package dev.reins.store.settings;

import dev.reins.sandbox.network.HostPattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code sandbox} object.
 *
 * @param enabled null if it does not say
 * @param read a relative path is relative to the workspace, as in {@code write}
 * @param env the names of variables that go in although they look like secrets
 */
public record SandboxSettings(
        @Nullable Boolean enabled,
        List<Path> read,
        List<Path> write,
        List<String> hosts,
        List<String> env,
        List<Integer> ports) {
    public static final SandboxSettings NONE =
            new SandboxSettings(null, List.of(), List.of(), List.of(), List.of(), List.of());

    /** These with a template's or an agent's own, whose lists add to them and whose switch wins. */
    public SandboxSettings plus(SandboxSettings own) {
        return new SandboxSettings(
                own.enabled != null ? own.enabled : enabled,
                both(read, own.read),
                both(write, own.write),
                both(hosts, own.hosts),
                both(env, own.env),
                both(ports, own.ports));
    }

    private static <T> List<T> both(List<T> some, List<T> more) {
        List<T> all = new ArrayList<>(some);
        all.addAll(more);
        return List.copyOf(all);
    }

    public SandboxSettings withEnabled(@Nullable Boolean on) {
        return new SandboxSettings(on, read, write, hosts, env, ports);
    }

    /** Reads the object of the top level, a template or an agent. */
    static SandboxSettings read(SettingNode owner, ReadContext context) {
        SettingNode sandbox = owner.get("sandbox");
        if (sandbox == null) {
            return NONE;
        }
        SettingNode enabled = sandbox.get("enabled");
        return new SandboxSettings(
                enabled == null ? null : Boolean.valueOf(enabled.flag()),
                sandbox.items("read").stream().map(item -> path(item, context)).toList(),
                sandbox.items("write").stream().map(item -> path(item, context)).toList(),
                sandbox.items("hosts").stream().map(SandboxSettings::host).toList(),
                sandbox.items("env").stream().map(SandboxSettings::variable).toList(),
                sandbox.items("ports").stream()
                        .map(port -> port.wholeNumber(1, 0xFFFF))
                        .toList());
    }

    private static Path path(SettingNode entry, ReadContext context) {
        if (entry.nonBlank().startsWith("$")) {
            throw entry.mistake(
                    "cannot start with a variable. Write ~/ for your home, or ./ if that is the file's name.");
        }
        return context.path(entry);
    }

    private static String host(SettingNode entry) {
        try {
            var _ = HostPattern.parse(entry.nonBlank());
            return entry.nonBlank();
        } catch (IllegalArgumentException e) {
            throw entry.mistake("is no host. " + HostPattern.ADVICE);
        }
    }

    private static String variable(SettingNode entry) {
        if (!entry.nonBlank().matches("[^=*\\s$]+")) {
            throw entry.mistake("must be the name of one variable, with no value and no wildcard.");
        }
        return entry.nonBlank();
    }
}
