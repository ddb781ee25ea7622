package dev.reins.client.pattern;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that a command line may name: its arguments and redirects, from each folder that it changes to. */
public final class Operands {
    /** Each costs a look at the disk. */
    private static final int MAX = 10_000;

    private static final int MAX_MOVES = 32;

    private final Function<String, Path> locate;
    private final Set<String> found = new LinkedHashSet<>();
    private int work;

    private Operands(Function<String, Path> locate) {
        this.locate = locate;
    }

    /**
     * The paths as they would be typed where the lines start, or null if there are too many. It touches the disk.
     *
     * @param written whether only the files count that are sure to be written: by a redirect or a patch
     * @param locate where such a path leads
     */
    public static @Nullable Set<String> of(List<CommandLine> lines, boolean written, Function<String, Path> locate) {
        Operands operands = new Operands(locate);
        return lines.stream().allMatch(line -> operands.addAll(line, written)) ? operands.found : null;
    }

    /** False if there are too many. */
    private boolean addAll(CommandLine line, boolean written) {
        List<ShellWord> words = new ArrayList<>(written ? line.outputs : line.redirects);
        line.patchedFiles().forEach(path -> words.add(new ShellWord(path, ShellWord.ALL, false)));
        // A cd may fail, or be undone by the end of a subshell, so each counts both after the one before and alone.
        Set<String> folders = new LinkedHashSet<>(List.of(""));
        String reached = "";
        int moves = 0;
        for (List<ShellWord> command : line.commands) {
            words.addAll(written ? List.of() : command.subList(1, command.size()));
            if (command.getFirst().text().matches("cd|pushd")) {
                if (++moves > MAX_MOVES) {
                    return false;
                }
                String folder = (command.size() == 1 ? "~" : spelling(command.getLast())) + "/";
                reached = below(reached, folder);
                folders.addAll(List.of(folder, reached));
            }
        }
        for (ShellWord word : new LinkedHashSet<>(words)) {
            String text = spelling(word);
            String value = text.contains("=") ? text.substring(text.indexOf('=') + 1) : "";
            for (String folder : folders) {
                add(folder, text.startsWith("-") ? "" : text, !word.isLiteral());
                add(folder, value, false);
                if (!spend()) {
                    return false;
                }
            }
        }
        return true;
    }

    private static String spelling(ShellWord word) {
        return word.text().replaceFirst("^\\$(HOME|\\{HOME})(?=/|$)", "~");
    }

    private static String below(String folder, String path) {
        return path.startsWith("/") || path.startsWith("~") ? path : folder + path;
    }

    private boolean spend() {
        return ++work <= MAX;
    }

    private void add(String folder, String path, boolean expands) {
        if (!path.isEmpty() && found.add(below(folder, path)) && expands) {
            expand(below(folder, path), 0);
        }
    }

    /** Adds what the wildcards after an offset stand for now. */
    private void expand(String path, int from) {
        int wild = from;
        while (wild < path.length() && "*?".indexOf(path.charAt(wild)) < 0) {
            wild++;
        }
        if (wild == path.length()) {
            found.add(path);
            return;
        }
        String folder = path.substring(0, path.lastIndexOf('/', wild) + 1);
        int end = path.indexOf('/', wild) < 0 ? path.length() : path.indexOf('/', wild);
        String pattern = path.substring(folder.length(), end);
        String[] names = locate.apply(folder + ".").toFile().list();
        for (String name : names == null ? new String[0] : names) {
            boolean hidden = name.startsWith(".") && !pattern.startsWith(".");
            Wildcards.Pairing same = (at, in) -> pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(in);
            boolean fits = Wildcards.matches(pattern.length(), name.length(), at -> pattern.charAt(at) == '*', same);
            if (fits && !hidden && spend()) {
                expand(folder + name + path.substring(end), folder.length() + name.length());
            }
        }
    }
}
