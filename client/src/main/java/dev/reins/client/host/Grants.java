package dev.reins.client.host;

import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.CommandLine;
import dev.reins.client.process.CommandText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The permissions that a session was just given, so that nobody is asked again when the agent has Reins carry them out. A
 * permission given once covers each file and command that it named, once, until the next turn begins. One that named none
 * covers nothing. The client's lock guards it.
 */
public final class Grants {
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");
    /** No set, since linking a record's hashCode would cost every session 10 ms of start-up. */
    private static final List<ToolKind> WRITING = List.of(ToolKind.EDIT, ToolKind.MOVE, ToolKind.OTHER);

    /** Something that the agent asks Reins to do: read or write a file, or run a command. */
    public record HostOperation(ToolKind kind, @Nullable Path file, List<String> argv, Path cwd) {
        public String title() {
            return file == null ? "Run " + line() : (kind.equals(ToolKind.READ) ? "Read " : "Write ") + file;
        }

        public List<String> paths() {
            return file != null ? List.of(file.toString()) : List.of();
        }

        /** The command as a person would type it. */
        public @Nullable String line() {
            return file != null ? null : argv.size() == 1 ? argv.getFirst() : CommandText.command(argv);
        }
    }

    /** The files and the commands are those that it has yet to cover. */
    private record Grant(
            ToolKind kind, Set<Path> files, List<String> commands, int turn, boolean lasting, boolean byPerson) {}

    private final List<Grant> grants = new ArrayList<>();

    public void add(Question.Permission permission, List<Path> files, int turn, boolean lasting, boolean byPerson) {
        grants.removeIf(grant -> grant.turn() != turn && !grant.lasting());
        List<String> commands = new ArrayList<>(QuestionCodec.commandsOf(permission));
        if (!files.isEmpty() || !commands.isEmpty()) {
            grants.add(new Grant(permission.kind(), new HashSet<>(files), commands, turn, lasting, byPerson));
        }
    }

    /** Whether a grant covers the operation, which uses that up unless the operation only reads. */
    public boolean use(HostOperation operation, int turn, boolean needsPerson) {
        for (Grant grant : grants.reversed()) {
            boolean current = grant.lasting() || grant.turn() == turn;
            if (current && (grant.byPerson() || !needsPerson) && take(grant, operation)) {
                return true;
            }
        }
        return false;
    }

    public void clear() {
        grants.clear();
    }

    private static boolean take(Grant grant, HostOperation operation) {
        Path file = operation.file();
        Set<Path> files = grant.files();
        if (operation.kind().equals(ToolKind.READ)) {
            return files.contains(file);
        } else if (file != null) {
            return WRITING.contains(grant.kind()) && (grant.lasting() ? files.contains(file) : files.remove(file));
        }
        for (String command : grant.commands()) {
            if (isSame(command.strip(), operation.argv())) {
                return grant.lasting() || grant.commands().remove(command);
            }
        }
        return false;
    }

    private static boolean isSame(String granted, List<String> argv) {
        if (argv.size() == 1) {
            return granted.equals(argv.getFirst().strip());
        }
        String program = argv.getFirst().substring(argv.getFirst().lastIndexOf('/') + 1);
        boolean viaShell =
                argv.size() == 3 && SHELLS.contains(program) && argv.get(1).matches("-l?c");
        return (viaShell && granted.equals(argv.get(2).strip())) || CommandLine.consistsOf(granted, argv);
    }
}
