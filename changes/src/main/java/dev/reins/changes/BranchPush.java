package dev.reins.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A push of HEAD to a branch of a remote, for a pull request. It is never forced, and moves no local branch. Every failure is a
 * {@link ChangesException}.
 *
 * @param url the remote's address, which may hold a password
 * @param branch the branch there
 * @param local the branch that HEAD is on; null if it is detached
 * @param baseRemote the remote that has the base: {@code upstream} beside a fork, and otherwise {@code remote}
 * @param base the branch that the work is to go into
 * @param commits those that the base lacks, the oldest first
 */
public record BranchPush(
        Path top,
        String remote,
        String url,
        String branch,
        @Nullable String local,
        String baseRemote,
        String base,
        List<PushedCommit> commits) {
    private static final int MAX_NAME_CHARS = 40;

    public record PushedCommit(String id, String subject, String body) {}

    /**
     * Plans it, without the network. Work that is on the base itself goes to a new branch, named after its first commit.
     *
     * @param branch null for the usual one
     * @param base null for the remote's default branch
     */
    public static BranchPush plan(
            Path folder, @Nullable String branch, @Nullable String base, Map<String, String> env) {
        return FileTasks.attempt("open a pull request", () -> {
            Path top = CoveredFolder.repositoryTop(PrivateFiles.realPath(folder));
            if (top == null) {
                throw new IOException(folder + " is not in a git repository");
            }
            Git git = Git.in(top, env).offline();
            String head = StartCommit.head(git);
            String local = git.lineOrNull("symbolic-ref", "--quiet", "--short", "HEAD");
            List<String> remotes = git.line("remote").lines().toList();
            String remote = pushRemote(git, local, remotes);
            String baseRemote = remotes.contains("upstream") ? "upstream" : remote;
            String usual = defaultBranch(git, baseRemote);
            String into = base != null ? base : usual;
            if (into == null || git.commit("refs/remotes/" + baseRemote + "/" + into) == null) {
                throw new IOException((into == null ? "the default branch of " + baseRemote : baseRemote + "/" + into)
                        + " is not known here; run `git fetch " + baseRemote + "`, or name another base");
            }
            List<PushedCommit> commits = commits(git, "refs/remotes/" + baseRemote + "/" + into, head);
            if (commits.isEmpty()) {
                throw new IOException(baseRemote + "/" + into + " has every commit of "
                        + requireNonNullElse(local, "HEAD") + "; commit the work first");
            }
            boolean ownBranch = local != null && !local.equals(into) && !local.equals(usual);
            String name = branch != null ? branch : ownBranch ? requireNonNull(local) : nameAfter(commits.getFirst());
            if (name.startsWith("-") || !git.succeeds("check-ref-format", "refs/heads/" + name)) {
                throw new IOException("git allows no branch the name '" + name + "'");
            } else if (name.equals(into) || name.equals(usual)) {
                throw new IOException("'" + name + "' cannot be the branch of a pull request into " + into);
            }
            return new BranchPush(top, remote, urlOf(git, remote), name, local, baseRemote, into, commits);
        });
    }

    /** In git's own order, but a branch that only tracks {@code upstream} is pushed to {@code origin}. */
    private static String pushRemote(Git git, @Nullable String local, List<String> remotes) throws IOException {
        for (String key :
                List.of("branch." + local + ".pushRemote", "remote.pushDefault", "branch." + local + ".remote")) {
            String named = requireNonNullElse(git.lineOrNull("config", "--get", key), "");
            if (remotes.contains(named)
                    && !(key.endsWith(".remote") && named.equals("upstream") && remotes.contains("origin"))) {
                return named;
            }
        }
        if (remotes.contains("origin") || remotes.size() == 1) {
            return remotes.contains("origin") ? "origin" : remotes.getFirst();
        }
        throw new IOException(
                remotes.isEmpty()
                        ? "the repository has no remote; add one with `git remote add origin URL`"
                        : "the repository has several remotes; choose one with `git config remote.pushDefault NAME`");
    }

    /** As the user wrote it if that names a host, since a rewritten one may be a mirror's. */
    private static String urlOf(Git git, String remote) throws IOException {
        String written = requireNonNullElse(git.lineOrNull("config", "--get", "remote." + remote + ".url"), "");
        return written.matches("(\\w+://|[^/]+@[^/]+:).+")
                ? written
                : git.line("remote", "get-url", "--push", "--", remote);
    }

    private static @Nullable String defaultBranch(Git git, String remote) throws IOException {
        String prefix = "refs/remotes/" + remote + "/";
        String named = git.lineOrNull("symbolic-ref", "--quiet", prefix + "HEAD");
        if (named != null && named.startsWith(prefix) && git.commit(named) != null) {
            return named.substring(prefix.length());
        }
        List<String> known = git.line("for-each-ref", "--format=%(refname)", prefix)
                .lines()
                .map(ref -> ref.substring(prefix.length()))
                .toList();
        return Stream.of("main", "master", "trunk", "develop")
                .filter(known::contains)
                .findFirst()
                .orElse(known.size() == 1 ? known.getFirst() : null);
    }

    private static List<PushedCommit> commits(Git git, String base, String head) throws IOException {
        String log = git.line(
                "log",
                "--topo-order",
                "--reverse",
                "--no-show-signature",
                "--encoding=UTF-8",
                "-z",
                "--format=%H%n%s%n%b",
                base + ".." + head,
                "--");
        return Stream.of(log.split("\0", 0))
                .filter(each -> !each.isEmpty())
                .map(each -> each.split("\n", 3))
                .map(parts -> new PushedCommit(parts[0], parts[1], parts[2].strip()))
                .toList();
    }

    /** The id keeps two pieces of work with one subject apart, and a later push of the same work on the same branch. */
    private static String nameAfter(PushedCommit first) {
        String words = first.subject().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String cut = words.length() <= MAX_NAME_CHARS
                ? words
                : words.substring(0, Math.max(1, words.lastIndexOf('-', MAX_NAME_CHARS)));
        return "reins/" + (cut + "-" + first.id().substring(0, 7)).replaceAll("^-+|(?<=-)-+", "");
    }

    /** The commit that is pushed. */
    public String head() {
        return commits.getLast().id();
    }

    /** Pushes with the user's hooks and credentials. With {@code hasTerminal}, git may ask for those there. */
    public Subprocess.ProcessResult push(Map<String, String> env, boolean hasTerminal) {
        return FileTasks.attempt("push", () -> {
            Subprocess.ProcessResult result = Git.asUser(top, env, hasTerminal)
                    .attemptPatiently("push", "--no-force", "--", remote, head() + ":refs/heads/" + branch);
            Git git = Git.in(top, env);
            if (result.status() == 0
                    && branch.equals(local)
                    && git.lineOrNull("config", "--get", "branch." + local + ".merge") == null) {
                git.attempt("branch", "--set-upstream-to=refs/remotes/" + remote + "/" + branch);
            }
            return result;
        });
    }

    /** Leaves the address out, since it may hold a password. */
    @Override
    public String toString() {
        return remote + "/" + branch;
    }
}
