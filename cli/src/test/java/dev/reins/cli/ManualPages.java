package dev.reins.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages of the README and the manual, and the examples in them. */
final class ManualPages {
    static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
            .filter(folder -> Files.exists(folder.resolve("docs/protocol.md")))
            .findFirst()
            .orElseThrow();

    private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

    /** A fenced block, and its page and line. */
    record Block(String place, String text) {}

    private ManualPages() {}

    static List<Path> pages() {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("examples/README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Block> blocks(String... languages) {
        List<Block> blocks = new ArrayList<>();
        for (Path page : pages()) {
            String text = read(page);
            FENCE.matcher(text)
                    .results()
                    .filter(fence -> List.of(languages).contains(fence.group(1)))
                    .forEach(fence -> {
                        long line = text.substring(0, fence.start(2)).lines().count();
                        blocks.add(new Block(ROOT.relativize(page) + ":" + line, fence.group(2)));
                    });
        }
        return blocks;
    }

    /** A page without its fenced blocks. */
    static String prose(Path page) {
        return FENCE.matcher(read(page)).replaceAll("");
    }

    static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static String read(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
