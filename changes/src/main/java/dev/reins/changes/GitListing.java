package dev.reins.changes;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;

/** What git tracks and what it ignores in one repository, or ignores in a folder that is in none. */
final class GitListing {
    private final Git git;
    /** The repository's raw path in the covered folder with a slash, or empty. */
    private final String prefix;
    /** The tracked files as git printed them: sorted by their bytes, each with a zero after it. It is searched, not parsed. */
    private final byte[] tracked;

    private GitListing(Git git, String folder, byte[] tracked) {
        this.git = git;
        this.prefix = folder.isEmpty() ? "" : folder + "/";
        this.tracked = tracked;
    }

    /** A turn that broke the repository is the one that most needs an undo, so then the ignore files alone decide. */
    static GitListing ofRepository(Git git, String folder, SnapshotStore store) throws InterruptedIOException {
        try {
            return new GitListing(
                    git, folder, git.config("core.precomposeUnicode=false").run("ls-files", "-z", "--cached"));
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException broken) {
            return ofPlainFolder(git, folder, store);
        }
    }

    static GitListing ofPlainFolder(Git git, String folder, SnapshotStore store) {
        Git alone = git.with("GIT_DIR", store.folder().toString()).with("GIT_WORK_TREE", ".");
        return new GitListing(alone, folder, new byte[0]);
    }

    long checksum(LedgerOptions options) {
        return checksum(tracked, options);
    }

    /** Differs if other files are tracked, or the size limit is another. */
    static long checksum(byte[] tracked, LedgerOptions options) {
        CRC32 checksum = new CRC32();
        checksum.update(tracked);
        return ((long) tracked.length << 32 | checksum.getValue()) * 31 + options.maxFileBytes();
    }

    /** Whether git tracks this file, or something in this folder. */
    boolean tracks(String path) {
        String name = path.substring(prefix.length());
        return hasEntryStartingWith(RawPaths.bytes(name.concat("\0")))
                || hasEntryStartingWith(RawPaths.bytes(name.concat("/")));
    }

    private boolean hasEntryStartingWith(byte[] start) {
        int low = 0;
        int high = tracked.length;
        while (low < high) {
            int entry = (low + high) >>> 1;
            int next = entry;
            while (entry > low && tracked[entry - 1] != 0) {
                entry--;
            }
            int end = Math.min(entry + start.length, tracked.length);
            int order = Arrays.compareUnsigned(tracked, entry, end, start, 0, start.length);
            if (order == 0) {
                return true;
            } else if (order > 0) {
                high = entry;
            } else {
                while (tracked[next] != 0) {
                    next++;
                }
                low = next + 1;
            }
        }
        return false;
    }

    /** Those of these untracked paths that an ignore rule matches. */
    Set<String> ignored(List<String> untracked) throws IOException {
        StringBuilder input = new StringBuilder();
        // The dot keeps a leading colon from being read as pathspec magic.
        untracked.forEach(path ->
                input.append("./").append(path, prefix.length(), path.length()).append('\0'));
        Subprocess.ProcessResult result =
                Git.finish(git.start("check-ignore", "--no-index", "-z", "--stdin"), RawPaths.bytes(input.toString()));
        Set<String> ignored = new HashSet<>();
        if (result.status() != 1) {
            RawPaths.fields(result.checked()).forEach(name -> ignored.add(prefix + name.substring(2)));
        }
        return ignored;
    }
}
