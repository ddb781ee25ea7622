package dev.reins.testkit.demo;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.stream.Collectors;

/** A prompt's content blocks. */
record DemoPrompt(List<Json> blocks) {
    private static final int TITLE_LENGTH = 60;

    String text() {
        return blocks.stream()
                .filter(DemoPrompt::isText)
                .map(block -> block.get("text").string(""))
                .collect(Collectors.joining("\n"))
                .strip();
    }

    String title() {
        return Words.cut(text().lines().findFirst().orElse("Demo session"), TITLE_LENGTH);
    }

    /** A few words on each block that is not text. */
    List<String> attachments() {
        return blocks.stream()
                .filter(block -> !isText(block))
                .map(block -> {
                    Json source = block.get("resource").isObject() ? block.get("resource") : block;
                    String name =
                            source.get("uri").string(source.get("mimeType").string("unnamed"));
                    return block.get("type").string("unknown") + " `" + name + "`";
                })
                .toList();
    }

    private static boolean isText(Json block) {
        return block.get("type").string("").equals("text");
    }
}
