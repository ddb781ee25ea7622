package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The difference between a base commit and a worktree's files, committed or not.
 *
 * @param moves with git's modes, and the ids of the repository's blobs
 * @param leftBehind raw paths of work that no move can carry
 */
record WorktreeDelta(String base, String head, List<VersionMove> moves, Set<String> leftBehind) {
    private static final int SUBMODULE = 0160000;

    static WorktreeDelta of(Git git, Path worktree, String base, String head) throws IOException {
        Path scratch = Files.createTempDirectory("reins-index-");
        try {
            Path index = Path.of(git.line("rev-parse", "--absolute-git-dir"), "index");
            if (Files.exists(index)) {
                // Its time tells git which entries are too new to trust.
                Files.copy(index, scratch.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
            }
            Git copy = git.with("GIT_INDEX_FILE", scratch.resolve("index").toString());
            clearIndexFlags(copy, worktree);
            copy.config("core.safecrlf=false", "core.splitIndex=false", "core.sparseCheckout=false")
                    .run("add", "--all");
            String tree = copy.line("write-tree");

            Set<String> leftBehind =
                    new HashSet<>(git.fields("diff-index", "-z", "--name-only", "--cached", head, "--"));
            git.fields("diff-tree", "-r", "-z", "--name-only", head, tree, "--").forEach(leftBehind::remove);
            leftBehind.addAll(copy.fields("diff-files", "-z", "--name-only", "--ignore-submodules=none"));
            List<VersionMove> moves = new ArrayList<>();
            List<String> raw =
                    git.fields("diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none", base, tree, "--");
            Iterator<String> fields = raw.iterator();
            while (fields.hasNext()) {
                String[] sides = fields.next().substring(1).split(" ", -1);
                VersionMove move =
                        new VersionMove(fields.next(), version(sides[0], sides[2]), version(sides[1], sides[3]));
                if (move.from().type() == SUBMODULE || move.to().type() == SUBMODULE) {
                    leftBehind.add(move.path());
                } else {
                    moves.add(move);
                }
            }
            return new WorktreeDelta(base, head, moves, leftBehind);
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }

    /** Git overlooks edits to a file that is marked assume-unchanged or skip-worktree, and they are work all the same. */
    private static void clearIndexFlags(Git copy, Path worktree) throws IOException {
        StringBuilder marked = new StringBuilder();
        for (String entry : copy.fields("ls-files", "-z", "-v")) {
            String path = entry.substring(2);
            char tag = entry.charAt(0);
            // A sparse checkout marks the files that it leaves out, which nobody deleted.
            boolean skipped = tag == 's' || tag == 'S';
            if (tag == 'h' || (skipped && Files.exists(RawPaths.resolve(worktree, path), LinkOption.NOFOLLOW_LINKS))) {
                marked.append(path).append('\0');
            }
        }
        if (!marked.isEmpty()) {
            for (String mark : List.of("--no-assume-unchanged", "--no-skip-worktree")) {
                copy.config("core.splitIndex=false").feed(marked, "update-index", mark, "-z", "--stdin");
            }
        }
    }

    private static FileVersion version(String mode, String blob) {
        return mode.equals("000000") ? FileVersion.ABSENT : new FileVersion(Integer.parseInt(mode, 8), blob);
    }

    List<String> paths() {
        return VersionMove.files(moves);
    }

    /** Records what has been brought back: the moves on top of the base, so that what was left behind stays unmerged. */
    String commit(Git git) throws IOException {
        Path scratch = Files.createTempDirectory("reins-index-");
        try {
            Git copy = git.with("GIT_INDEX_FILE", scratch.resolve("index").toString());
            StringBuilder entries = new StringBuilder();
            for (VersionMove move : moves) {
                FileVersion to = move.to();
                String entry = to.isAbsent() ? "0 " + move.from().blob() : to.gitMode() + " " + to.blob();
                entries.append(entry + "\t" + move.path() + "\0");
            }
            copy.run("read-tree", base);
            copy.feed(entries, "update-index", "-z", "--index-info");
            String tree = copy.line("write-tree");
            return git.config("user.name=Reins", "user.email=reins@localhost")
                    .line("commit-tree", "--no-gpg-sign", "-p", head, "-m", "Brought back by Reins", tree);
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
    }
}
