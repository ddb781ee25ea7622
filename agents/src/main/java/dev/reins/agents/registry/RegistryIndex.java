package dev.reins.agents.registry;

import static java.util.Objects.requireNonNullElse;

import dev.reins.agents.archive.ArchiveFormat;
import dev.reins.agents.archive.InnerPaths;
import dev.reins.agents.machine.FailureCauses;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The agents that an ACP registry lists, parsed and checked.
 *
 * @param faults why each entry that was left out was, by its id or else its position
 */
public record RegistryIndex(Map<String, RegistryEntry> agents, Map<String, String> faults) {
    private static final Pattern ID = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final Pattern VERSION = Pattern.compile("\\w[\\w.+-]{0,63}");
    private static final Pattern EXACT = Pattern.compile("v?\\d+\\.\\d+\\.\\d[\\w.+-]{0,50}");
    private static final Pattern NPM = Pattern.compile("((?:@\\w[\\w.-]*/)?\\w[\\w.-]*)(?:@([\\w.+^~*<>=-]+))?");
    private static final Pattern PYTHON =
            Pattern.compile("(\\w[\\w.-]*(?:\\[[\\w,.-]+])?)(?:(?:==|@)(\\w[\\w.+!-]*)|[<>~!]=?[\\w.,<>=*]+)?");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern SHA_256 = Pattern.compile("\\p{XDigit}{64}");

    /** Of two entries with one id the first counts. */
    public static RegistryIndex read(Json registry, String platform) {
        Map<String, RegistryEntry> agents = new LinkedHashMap<>();
        Map<String, String> faults = new LinkedHashMap<>();
        List<Json> entries = registry.get("agents").items();
        for (int i = 0; i < entries.size(); i++) {
            String id = entries.get(i).get("id").string("");
            try {
                check(ID.matcher(id).matches(), "its id is not lower-case letters, digits and dashes");
                agents.putIfAbsent(id, entry(id, entries.get(i), platform));
            } catch (IllegalArgumentException e) {
                faults.put(ID.matcher(id).matches() ? id : "number " + (i + 1), FailureCauses.of(e));
            }
        }
        return new RegistryIndex(agents, faults);
    }

    /** Whether this names one version, and is safe in a command and a file name. */
    public static boolean isExact(String version) {
        return EXACT.matcher(version).matches();
    }

    /**
     * The package that a command of the form {@code npx [--yes] NAME[@VERSION] …} or {@code uvx NAME==VERSION …} names. Its
     * version is as it was written, and may be empty. Null for any other command.
     */
    public static Distribution.@Nullable Packaged namedBy(AgentCommand command) {
        List<String> argv = command.argv();
        boolean npx = argv.getFirst().equals(PackageRunner.NPX.program());
        int at = npx && argv.size() > 1 && List.of("-y", "--yes").contains(argv.get(1)) ? 2 : 1;
        if (at >= argv.size() || !(npx || argv.getFirst().equals(PackageRunner.UVX.program()))) {
            return null;
        }
        Matcher spec = (npx ? NPM : PYTHON).matcher(argv.get(at));
        if (!spec.matches()) {
            return null;
        }
        PackageRunner runner = npx ? PackageRunner.NPX : PackageRunner.UVX;
        String version = requireNonNullElse(spec.group(2), "");
        List<String> args = argv.subList(at + 1, argv.size());
        return new Distribution.Packaged(runner, spec.group(1), spec.group(), version, args, command.env());
    }

    /** An entry stands as long as one of its distributions does. */
    private static RegistryEntry entry(String id, Json entry, String platform) {
        String version = entry.get("version").string("");
        check(VERSION.matcher(version).matches(), "it has no usable version");
        Json all = entry.get("distribution");
        check(!all.fields().isEmpty(), "it has no distribution");
        List<Distribution> ways = new ArrayList<>();
        IllegalArgumentException fault = null;
        for (String kind : List.of("npx", "uvx", "binary")) {
            boolean binary = kind.equals("binary");
            Json json = binary ? all.at(kind, platform) : all.get(kind);
            try {
                if (json.hasValue()) {
                    ways.add(binary ? download(json, version) : packaged(kind.equals("npx"), json, version));
                }
            } catch (IllegalArgumentException e) {
                fault = e;
            }
        }
        if (fault != null && ways.isEmpty()) {
            throw fault;
        }
        String name = FailureCauses.plain(entry.get("name").string(""), 60);
        String description = FailureCauses.plain(entry.get("description").string(""), 500);
        return new RegistryEntry(id, name.isEmpty() ? id : name, version, description, List.copyOf(ways));
    }

    /** The version that is shown is the one that runs: the package's own if it is exact, or else the entry's. */
    private static Distribution packaged(boolean npx, Json json, String version) {
        PackageRunner runner = npx ? PackageRunner.NPX : PackageRunner.UVX;
        Matcher spec = (npx ? NPM : PYTHON).matcher(json.get("package").string(""));
        check(spec.matches(), "its " + runner.program() + " package is not a package's name");
        String name = spec.group(1);
        String own = requireNonNullElse(spec.group(2), "");
        boolean pinned = npx ? isExact(own) : !own.isEmpty() && Character.isDigit(own.charAt(0));
        String pin = pinned ? spec.group() : name + (npx ? "@" : "==") + version;
        return new Distribution.Packaged(runner, name, pin, pinned ? own : version, args(json), env(json));
    }

    static Distribution.Native download(Json json, String version) {
        URI archive;
        try {
            archive = new URI(json.get("archive").string(""));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("its archive is not an address", e);
        }
        check(DownloadUrls.isSafe(archive), "its archive is not at an HTTPS address");
        Json sha256 = json.get("sha256");
        check(!sha256.hasValue() || SHA_256.matcher(sha256.string("")).matches(), "its sha256 is not 64 hex digits");
        String program = InnerPaths.of(json.get("cmd").string(""));
        check(!program.isEmpty() && program.equals(FailureCauses.plain(program, 1000)), "its cmd is not a file's name");
        ArchiveFormat format = ArchiveFormat.of(archive);
        return new Distribution.Native(archive, format, sha256.string(), program, version, args(json), env(json));
    }

    private static List<String> args(Json json) {
        Json args = json.get("args");
        check(!args.hasValue() || args.isArray(), "its args are not a list");
        return args.items().stream()
                .map(arg -> word(arg, "its args are not all text"))
                .toList();
    }

    private static Map<String, String> env(Json json) {
        Json env = json.get("env");
        check(!env.hasValue() || env.isObject(), "its env is not an object");
        Map<String, String> variables = new HashMap<>();
        for (Map.Entry<String, Json> variable : env.fields().entrySet()) {
            check(VARIABLE.matcher(variable.getKey()).matches(), "its env has a name that no variable can have");
            variables.put(variable.getKey(), word(variable.getValue(), "its env has a value that is not text"));
        }
        return Map.copyOf(variables);
    }

    private static String word(Json value, String fault) {
        check(value.isString() && value.string("").indexOf('\0') < 0, fault);
        return value.string("");
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }
}
