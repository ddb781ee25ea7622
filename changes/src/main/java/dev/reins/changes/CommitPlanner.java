package dev.reins.changes;

import static java.util.Objects.requireNonNull;

import dev.reins.changes.CommitPlan.MixedFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link CommitPlan} of a session's changes. It adds objects to the repository, and changes nothing else there. */
final class CommitPlanner {
    private final ChangeReader reader;
    private final MixedFiles mixedFiles;
    private final Path workspace;
    private final Path top;
    private final RepositoryBlobs repository;
    private final LooseBlobs loose;
    private final Map<String, FileVersion> committed = new TreeMap<>();
    private final Map<String, VersionMove> staged = new TreeMap<>();
    private final Map<String, FileVersion> whole = new TreeMap<>();
    private final Set<String> mixed = new TreeSet<>();
    private final Set<String> partial = new TreeSet<>();
    private final Set<String> inferred = new TreeSet<>();
    private final List<CommitPlan.OmittedFile> omitted = new ArrayList<>();

    private CommitPlanner(
            ChangeReader reader, MixedFiles mixedFiles, Path top, RepositoryBlobs repository, LooseBlobs loose) {
        this.reader = reader;
        this.mixedFiles = mixedFiles;
        this.workspace = reader.latestWorkspace();
        this.top = top;
        this.repository = repository;
        this.loose = loose;
    }

    static CommitPlan plan(ChangeReader reader, MixedFiles mixedFiles, List<String> except) throws IOException {
        Path top = CoveredFolder.repositoryTop(reader.latestWorkspace());
        if (top == null) {
            throw new IOException(reader.latestWorkspace() + " is not in a git repository");
        }
        Git git = Git.in(top, reader.store().env()).offline();
        CommitMerge.requireNothingUnderWay(git, top);
        try (TextComparer comparer = new TextComparer(reader.store().env());
                LooseBlobs loose = new LooseBlobs(comparer.file("loose"), reader.store());
                RepositoryBlobs repository = new RepositoryBlobs(git, comparer)) {
            return new CommitPlanner(reader, mixedFiles, top, repository, loose).plan(except);
        }
    }

    private CommitPlan plan(List<String> except) throws IOException {
        Git git = repository.git();
        String head = git.commit("HEAD");
        String base = head != null
                ? head
                : git.feed("", "hash-object", "-w", "-t", "tree", "--stdin").strip();
        Map<String, FileVersion> inIndex = RepositoryBlobs.entries(git);
        Git result = repository.indexOf(base, "commit-index");
        Map<String, FileVersion> inHead = RepositoryBlobs.entries(result);
        Map<String, List<VersionMove>> histories = committable();
        Set<String> excepted = within(except, histories.keySet());
        List<FileCommit> files = new ArrayList<>();
        try (FileRestorer disk = new FileRestorer(top, reader.store())) {
            Map<String, FileVersion> working = asAdded(histories.keySet(), base, disk);
            for (Map.Entry<String, List<VersionMove>> each : histories.entrySet()) {
                String path = each.getKey();
                files.add(new FileCommit(
                        repository,
                        loose,
                        path,
                        each.getValue(),
                        disk.current(path),
                        inHead.getOrDefault(path, FileVersion.ABSENT),
                        working.getOrDefault(path, FileVersion.ABSENT)));
            }
        }
        Set<String> renamed = renamesOfUsersWork(files);
        files.removeIf(file -> excepted.contains(file.path()));
        for (FileCommit file : files) {
            add(
                    file,
                    renamed.contains(file.path()) ? null : file.entry(),
                    inIndex.getOrDefault(file.path(), FileVersion.ABSENT));
            repository.forget();
        }
        RepositoryBlobs.update(result, committed);
        List<Integer> turns = reader.steps().turns().stream()
                .filter(turn -> turn.outcome().agents().stream().anyMatch(move -> isUncommitted(move, turn, inHead)))
                .map(StepLog.EndedTurn::number)
                .toList();
        return new CommitPlan(
                new PartialCommit(top, reader.store().env(), head, base, result.line("write-tree"), staged, whole),
                git.lineOrNull("symbolic-ref", "--quiet", "--short", "HEAD"),
                turns,
                RawPaths.texts(mixed),
                RawPaths.texts(partial),
                RawPaths.texts(inferred.stream().filter(committed::containsKey).toList()),
                omitted);
    }

    private static Set<String> within(List<String> places, Set<String> paths) throws IOException {
        Set<String> found = new HashSet<>();
        for (String place : places) {
            Set<String> raw = Changes.rawPaths(List.of(place));
            List<String> inside =
                    paths.stream().filter(path -> RawPaths.within(path, raw)).toList();
            if (inside.isEmpty()) {
                throw new IOException("the session has changed no " + place
                        + " to leave out; give its path from the repository's top");
            }
            found.addAll(inside);
        }
        return found;
    }

    /** Whether a turn's move is to a file of the commit, has not been undone, and is later than the version that HEAD has. */
    private boolean isUncommitted(TurnMove move, StepLog.EndedTurn turn, Map<String, FileVersion> inHead) {
        String path = RawPaths.raw(top.relativize(RawPaths.locate(workspace, move.path())));
        return committed.containsKey(path)
                && !reader.steps().reverted(turn.number()).contains(move.path())
                && !move.move()
                        .to()
                        .blob()
                        .equals(inHead.getOrDefault(path, FileVersion.ABSENT).blob());
    }

    /** Both paths of each rename of a file that had uncommitted work of the user's, which the new path would carry into the commit. */
    private static Set<String> renamesOfUsersWork(List<FileCommit> files) throws IOException {
        Set<String> paths = new HashSet<>();
        for (FileCommit source : files) {
            String content = source.deletedWork();
            for (FileCommit target : content == null ? List.<FileCommit>of() : files) {
                if (target.beganAs(requireNonNull(content))) {
                    paths.add(target.path());
                    paths.addAll(source.head().isAbsent() ? List.of() : List.of(source.path()));
                }
            }
        }
        return paths;
    }

    /** {@code entry} is null for a mixed file. */
    private void add(FileCommit file, @Nullable FileVersion entry, FileVersion inIndex) throws IOException {
        if (file.head().equals(entry)) {
            return;
        }
        FileVersion restaged = entry == null ? null : restaged(file, inIndex, entry);
        if (entry == null || restaged == null) {
            mixed.add(file.path());
            if (mixedFiles == MixedFiles.LEAVE_OUT) {
                return;
            }
            entry = file.working();
            restaged = restaged(file, inIndex, entry);
            // What only the index has stays there.
            restaged = restaged != null ? restaged : file.hasChanged(inIndex) ? entry : inIndex;
        }
        committed.put(file.path(), entry);
        whole.put(file.path(), file.working());
        staged.put(file.path(), new VersionMove(file.path(), inIndex, restaged));
        if (!entry.equals(file.working()) || !restaged.equals(entry)) {
            partial.add(file.path());
        }
    }

    private @Nullable FileVersion restaged(FileCommit file, FileVersion inIndex, FileVersion entry) throws IOException {
        FileVersion merged =
                inIndex.equals(file.working()) ? inIndex : repository.restaged(file.head(), inIndex, entry);
        return merged == null && file.isAgents(inIndex) ? entry : merged;
    }

    /** The histories of the files that a commit can hold, by their paths in the repository. It notes why it cannot hold the others. */
    private Map<String, List<VersionMove>> committable() throws IOException {
        NetAgentChanges net = reader.read().net();
        Map<String, List<VersionMove>> histories = new TreeMap<>();
        for (Map.Entry<String, List<VersionMove>> each : net.history().entrySet()) {
            Path file = RawPaths.locate(workspace, each.getKey());
            String path = RawPaths.raw(top.relativize(file));
            if (!file.startsWith(top)) {
                omit(each.getKey(), each.getValue(), "outside the repository");
            } else if (RawPaths.parents(path).stream()
                    .anyMatch(folder -> Files.exists(RawPaths.resolve(top, folder + "/.git")))) {
                omit(path, each.getValue(), "in a submodule or another repository");
            } else if (net.isWithheld(each.getKey())) {
                omit(path, each.getValue(), UncoveredPath.Reason.IGNORED.description());
            } else {
                histories.put(path, each.getValue());
                if (net.authorOf(each.getKey()) == ChangeAuthor.INFERRED) {
                    inferred.add(path);
                }
            }
        }
        Subprocess.ProcessResult ignored = Git.finish(
                repository.git().start("check-ignore", "-z", "--stdin"),
                RawPaths.bytes(separated(histories.keySet().stream().map(path -> "./" + path))));
        for (String found : RawPaths.fields(ignored.output())) {
            String path = found.substring("./".length());
            omit(path, requireNonNull(histories.remove(path)), UncoveredPath.Reason.IGNORED.description());
        }
        reader.steps().turns().stream()
                .flatMap(turn -> turn.outcome().uncovered().stream())
                .filter(each -> each.reason() != UncoveredPath.Reason.IGNORED)
                .distinct()
                .forEach(each -> omitted.add(
                        new CommitPlan.OmittedFile(each.path(), each.reason().description())));
        return histories;
    }

    private void omit(String path, List<VersionMove> history, String reason) throws IOException {
        if (NetAgentChanges.compose(history, loose, move -> {}) != null) {
            omitted.add(new CommitPlan.OmittedFile(RawPaths.text(path), reason));
        }
    }

    /** The entries that {@code git add} would give these files. */
    private Map<String, FileVersion> asAdded(Set<String> paths, String base, FileRestorer disk) throws IOException {
        disk.distinguishCase(paths);
        Set<String> present = new HashSet<>();
        for (String path : paths) {
            if (disk.current(path).hasContent()) {
                present.add(path);
            }
        }
        Git index = repository.indexOf(base, "working-index").config("core.safecrlf=false", "core.ignorecase=false");
        index.feed(
                separated(paths.stream().filter(path -> !present.contains(path))),
                "update-index",
                "--force-remove",
                "-z",
                "--stdin");
        index.feed(separated(present.stream()), "update-index", "--add", "--replace", "-z", "--stdin");
        return RepositoryBlobs.entries(index);
    }

    private static String separated(Stream<String> paths) {
        return paths.map(path -> path + "\0").collect(Collectors.joining());
    }
}
