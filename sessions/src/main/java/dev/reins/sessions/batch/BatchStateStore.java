package dev.reins.sessions.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.automation.TaskResult;
import dev.reins.client.conventions.Sha256;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the runs of one batch keep, in a folder that one process holds at a time. Any thread may use it.
 *
 * <p>Each job has a folder with its artifacts, and a {@code result.json} that comes last and in one step. The folder
 * {@code worktrees} has a file for each worktree from before it is made until it is
 * gone. So whenever a run is killed, the next one knows what has finished and what to clear away.
 */
final class BatchStateStore implements AutoCloseable {
    private static final FileFormat FORMAT = new FileFormat("reins-batch", 1);
    private static final String RESULT = "result.json";

    private final Path folder;
    private final Path worktrees;
    private final LockFile lock;

    private BatchStateStore(Path folder, LockFile lock) {
        this.folder = folder;
        this.worktrees = folder.resolve("worktrees");
        this.lock = lock;
    }

    static BatchStateStore open(Path batches, TaskFile file) {
        Path folder = batches.resolve(file.key());
        return attempt(() -> {
            PrivateFiles.createFolders(folder.resolve("worktrees"));
            LockFile lock = LockFile.tryAcquire(folder.resolve("lock"));
            if (lock == null) {
                throw new AcpException(
                        "Another Reins is running " + file.name() + ". Wait until it has ended, or stop it.");
            }
            return new BatchStateStore(folder, lock);
        });
    }

    Path folder() {
        return folder;
    }

    /** The file for {@link ChildProcessRegistry}. */
    Path processes() {
        return folder.resolve("processes.json");
    }

    List<String> worktrees() {
        return List.of(Objects.requireNonNullElse(worktrees.toFile().list(), new String[0]));
    }

    void noteWorktree(String id) {
        attempt(() -> Files.write(worktrees.resolve(id), new byte[0]));
    }

    void forgetWorktree(String id) {
        attempt(() -> Files.deleteIfExists(worktrees.resolve(id)));
    }

    /** Deletes what an earlier try has left, and gives the folder for the job's artifacts. */
    Path begin(Job job) {
        Path own = folderOf(job);
        return attempt(() -> {
            Files.deleteIfExists(own.resolve(RESULT));
            PrivateFiles.deleteTree(own);
            PrivateFiles.createFolders(own);
            return own;
        });
    }

    private Path folderOf(Job job) {
        return folder.resolve(job.key());
    }

    /** Saves a result that a rerun is to skip: one where the agent has had its full say. */
    void saveResult(Job job, TaskResult result) {
        TaskResult.Failure error = result.error();
        List<String> finalErrors = List.of("stop_reason", "cost_limit", "declined", JobRunner.CHECK_FAILED);
        if (error == null || (!error.retryable() && finalErrors.contains(error.code()))) {
            Json kept = FORMAT.header()
                    .with("max_cost", job.task().maxCost())
                    .with("rules", job.rules())
                    .with("result", result.toJson());
            attempt(() -> {
                PrivateFiles.replace(
                        folderOf(job).resolve(RESULT), kept.toString().getBytes(UTF_8));
                return true;
            });
        }
    }

    /** Null if none was kept, it or its patch is damaged, or it ran into a cap or into rules that have changed since. */
    @Nullable
    TaskResult savedResult(Job job) {
        try {
            Path file = folderOf(job).resolve(RESULT);
            Json kept = FORMAT.checked(Json.parse(Files.readString(file), 2048), file.toString());
            TaskResult result = TaskResult.fromJson(kept.get("result"));
            TaskResult.Artifact patch = result.patch();
            TaskResult.Failure error = result.error();
            boolean recapped = error != null
                    && error.code().equals("cost_limit")
                    && !Objects.equals(kept.get("max_cost").number(), job.task().maxCost());
            boolean reruled = !result.toJson().get("declined").items().isEmpty()
                    && !job.rules().equals(kept.get("rules").string());
            if (patch == null || recapped || reruled) {
                return null;
            }
            return Sha256.hex(patch.path()).equals(patch.sha256()) ? result : null;
        } catch (FileFormat.TooNew e) {
            throw new AcpException(e.getMessage() + ", or pass --rerun.", e);
        } catch (IOException | IllegalArgumentException notWhole) {
            return null;
        }
    }

    private static <T> T attempt(PrivateFiles.FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new AcpException("The batch's progress cannot be saved: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    @Override
    public void close() {
        attempt(() -> {
            lock.close();
            return true;
        });
    }
}
