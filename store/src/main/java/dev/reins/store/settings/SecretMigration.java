package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.CheckedSettings.PlaintextVariable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves the plaintext values of {@code env} and {@code headers} into the keychain.
 *
 * <p>The file is replaced once, after the keychain has given every value back. A failure before that leaves the file as it
 * was, and a second try finds the secrets that the first one kept. No other secret is ever overwritten.
 *
 * @param only the names of the variables and headers to move; if it is empty, all are moved
 */
public record SecretMigration(ProcessEnvironment environment, Secrets secrets, List<String> only) {
    /** One value, and the secret that takes its place. */
    public record MovedValue(JsoncLocation location, String secret) {}

    private static final int LONGEST_STEM = 180;

    /** A shorter value would be found in any file, by chance. */
    private static final int SHORTEST_SOUGHT = 8;

    /** What {@link #run} would move, found without the keychain. A name that is taken there will get a number. */
    public List<MovedValue> plan() {
        Path file = environment.settingsFile();
        boolean none = environment.namedSettings() == null && Files.notExists(file);
        JsoncDocument document = none ? JsoncDocument.empty(file) : SettingsFile.read(file);
        Map<String, String> taken = new HashMap<>();
        return chosen(document).stream()
                .map(plain -> new MovedValue(plain.node().location(), freeName(plain, taken, name -> null)))
                .toList();
    }

    /** Moves the values. A failure is a {@link UsageException}. */
    public List<MovedValue> run() {
        return plan().isEmpty() ? List.of() : SettingsFile.change(environment, this::move);
    }

    private List<MovedValue> move(JsoncDocument old) {
        List<PlaintextVariable> plaintexts = chosen(old);
        Map<List<Object>, List<List<Object>>> copies = copiesByPath(old);
        Map<String, String> taken = new HashMap<>();
        Map<List<Object>, Json> references = new HashMap<>();
        List<MovedValue> moves = new ArrayList<>();
        for (PlaintextVariable plain : plaintexts) {
            JsoncLocation location = plain.node().location();
            try {
                String name = freeName(plain, taken, secrets::find);
                secrets.set(name, plain.value());
                for (List<Object> copy : requireNonNull(copies.get(location.path()))) {
                    references.put(copy, Json.of(SettingText.reference(name)));
                }
                moves.add(new MovedValue(location, name));
            } catch (UsageException e) {
                throw location.mistake("was not moved, and the file is unchanged. " + e.getMessage());
            }
        }
        // An unlock dialog can keep the keychain waiting long enough for an editor to save the file.
        if (!old.hasSameText(SettingsFile.read(environment.settingsFile()))) {
            throw new UsageException(environment.settingsFile() + " was edited meanwhile, and is left so. Try again.");
        }
        JsoncDocument edited = old.replace(references);
        SettingsFile.save(environment, old, edited, true);
        warnOfCopies(edited, plaintexts);
        return moves;
    }

    /** For the path of each value, the paths at which it stands under any spelling. Those have to go on agreeing. */
    private static Map<List<Object>, List<List<Object>>> copiesByPath(JsoncDocument document) {
        Map<String, List<List<Object>>> byValue = new HashMap<>();
        Map<List<Object>, List<List<Object>>> byPath = new HashMap<>();
        SettingsTreeBuilder.build(document, _ -> {}).walk("", (route, node) -> {
            if (node.json().isString() && !node.namesSecret()) {
                List<List<Object>> copies = byValue.computeIfAbsent(route + node.json(), _ -> new ArrayList<>());
                copies.add(node.location().path());
                byPath.put(copies.getLast(), copies);
            }
        });
        return byPath;
    }

    private void warnOfCopies(JsoncDocument edited, List<PlaintextVariable> moved) {
        String text = new String(edited.bytes(), UTF_8);
        for (PlaintextVariable plain : moved) {
            int at = plain.value().length() < SHORTEST_SOUGHT ? -1 : text.indexOf(plain.value());
            if (at >= 0) {
                long line = text.substring(0, at + 1).lines().count();
                String predicate = "was moved, but its value is also on line " + line
                        + ". If it is secret, remove it there, and from any backup beside the file.";
                environment.warn(plain.node().location().message(predicate));
            }
        }
    }

    private List<PlaintextVariable> chosen(JsoncDocument document) {
        List<PlaintextVariable> all = CheckedSettings.of(document, environment).plaintexts();
        List<String> names = all.stream().map(plain -> plain.node().name()).toList();
        for (String name : only) {
            if (!names.contains(name)) {
                throw new UsageException(environment.settingsFile() + " has no plaintext value named " + name + ". "
                        + Spelling.hint(name, names) + "`reins secret migrate --dry-run` lists those that it has.");
            }
        }
        return all.stream()
                .filter(plain -> only.isEmpty() || only.contains(plain.node().name()))
                .sorted(Comparator.comparingInt(plain -> plain.node().location().line()))
                .toList();
    }

    /** A name that holds nothing, or this very value. It is added to those that are taken. */
    private static String freeName(
            PlaintextVariable plain, Map<String, String> taken, Function<String, @Nullable String> keychain) {
        String stem = Secrets.nameFor(plain.owner(), plain.node().name(), LONGEST_STEM);
        for (int number = 1; ; number++) {
            String name = number == 1 ? stem : stem + "-" + number;
            String held = taken.containsKey(name) ? taken.get(name) : keychain.apply(name);
            if (held == null || held.equals(plain.value())) {
                taken.put(name, plain.value());
                return name;
            }
        }
    }
}
