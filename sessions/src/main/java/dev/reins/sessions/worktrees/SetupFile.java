package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.changes.StartCommit;
import dev.reins.client.conventions.Sha256;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.present.wording.HiddenText;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A repository's own set-up script, as one commit has it. It runs only once the user has accepted this text for this project.
 *
 * @param project the repository's main work tree
 */
public record SetupFile(Path project, String text) {
    public static final String NAME = ".reins/setup";

    private static final FileFormat FORMAT = new FileFormat("reins-accepted-setups", 1);
    private static final Pattern CONTROL_CODE = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    /** That of a commit of the repository around the folder; null if it has none. */
    public static @Nullable SetupFile at(Path folder, String commit, ProcessEnvironment environment) {
        String text = StartCommit.textAt(folder, commit, NAME, environment.env());
        return text == null || text.isBlank() ? null : new SetupFile(WorktreeSetup.projectOf(folder), text);
    }

    /** Changes with any character of the text. */
    public String digest() {
        return HexFormat.of().formatHex(Sha256.newDigest().digest(text.getBytes(UTF_8)));
    }

    /** What goes before its text when a person is asked. */
    public String introduction() {
        return "The repository " + project + " has a " + NAME + ", which would run in the worktree with your rights.";
    }

    /** The text, with each character that could hide or disguise a part of it spelled out. */
    public String visibleText(Masker masker) {
        return CONTROL_CODE
                .matcher(HiddenText.counted(masker.forApproval(text)))
                .replaceAll(code -> "<U+%04X>".formatted(code.group().codePointAt(0)));
    }

    public boolean isAccepted(Folders folders) {
        try {
            return FORMAT.readOrEmpty(file(folders))
                    .at("projects", project.toString())
                    .items()
                    .contains(Json.of(digest()));
        } catch (FileFormat.TooNew e) {
            return false;
        }
    }

    public void accept(Folders folders) {
        change(folders, project, digests -> digests.add(Json.of(digest())));
    }

    /** Takes back all that was accepted for the project around a folder. */
    public static void revoke(Path folder, Folders folders) {
        change(folders, WorktreeSetup.projectOf(folder), Set::clear);
    }

    private static void change(Folders folders, Path project, Consumer<Set<Json>> edit) {
        try {
            PrivateFiles.createFolders(folders.data());
            LockFile.locked(Worktrees.recordsLock(folders), () -> {
                Json all = FORMAT.readOrEmpty(file(folders)).get("projects");
                Map<String, Json> projects = new TreeMap<>(all.fields());
                Set<Json> digests =
                        new LinkedHashSet<>(all.get(project.toString()).items());
                edit.accept(digests);
                projects.put(project.toString(), Json.of(digests));
                PrivateFiles.replace(
                        file(folders),
                        FORMAT.header().with("projects", projects).toString().getBytes(UTF_8));
                return true;
            });
        } catch (IOException e) {
            throw new AcpException("Your answer cannot be saved: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    private static Path file(Folders folders) {
        return folders.data().resolve("accepted-setups.json");
    }
}
