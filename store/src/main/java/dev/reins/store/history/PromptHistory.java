package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Saves the latest prompts, without their secrets, in a private file with a header and then one JSON string a line. Any
 * number of threads and processes may use it at once. It is a convenience, so a file that cannot be read or written costs a
 * warning at most.
 */
public final class PromptHistory {
    private static final FileFormat FORMAT = new FileFormat("reins-prompts", 1);
    private static final byte[] HEADER = FORMAT.header().toString().getBytes(UTF_8);

    public static final int MAX_PROMPTS = 1000;

    /** A longer prompt is not kept, since a part of it would be recalled as if it were the whole. */
    static final int MAX_PROMPT_CHARS = 100_000;

    /** Past this size, the file is cut to the newest prompts that fill half of it. */
    static final int MAX_BYTES = 2 << 20;

    private final ProcessEnvironment environment;
    private final Path file;

    public PromptHistory(ProcessEnvironment environment) {
        this.environment = environment;
        this.file = environment.folders().data().resolve("prompts.jsonl");
    }

    /** Oldest first, with no prompt twice in a row. */
    public List<String> load() {
        try {
            return Files.exists(file) ? read() : List.of();
        } catch (IOException e) {
            warn("read", e);
            return List.of();
        }
    }

    /** Keeps a prompt, unless it is blank or huge. */
    public void add(String prompt) {
        if (prompt.isBlank() || prompt.length() > MAX_PROMPT_CHARS) {
            return;
        }
        byte[] line = line(environment.masker().text(prompt));
        try {
            PrivateFiles.createFolders(environment.folders().data());
            try (var _ = LockFile.acquire(file.resolveSibling("prompts.lock"))) {
                checkHeader();
                try (FileChannel channel = PrivateFiles.open(file, StandardOpenOption.APPEND)) {
                    if (channel.size() == 0) {
                        Channels.newOutputStream(channel).write(HEADER);
                    }
                    Channels.newOutputStream(channel).write(line);
                }
                if (Files.size(file) > MAX_BYTES) {
                    shorten();
                }
            }
        } catch (IOException e) {
            warn("save", e);
        }
    }

    private List<String> read() throws IOException {
        checkHeader();
        List<String> prompts = new ArrayList<>();
        for (String line :
                new String(Files.readAllBytes(file), UTF_8).lines().toList().reversed()) {
            String prompt = Json.parseOrAbsent(line).string();
            if (prompt != null && (prompts.isEmpty() || !prompts.getLast().equals(prompt))) {
                prompts.add(prompt);
            }
            if (prompts.size() == MAX_PROMPTS) {
                break;
            }
        }
        return List.copyOf(prompts.reversed());
    }

    private void shorten() throws IOException {
        Deque<byte[]> kept = new ArrayDeque<>();
        int size = 0;
        for (String prompt : read().reversed()) {
            byte[] line = line(prompt);
            if (size + line.length > MAX_BYTES / 2) {
                break;
            }
            size += line.length;
            kept.addFirst(line);
        }
        ByteBuffer content = ByteBuffer.allocate(HEADER.length + size).put(HEADER);
        kept.forEach(content::put);
        PrivateFiles.replace(file, content.array());
    }

    /** The line break comes first, so that a line torn by a kill does not take the next one with it. */
    private static byte[] line(String prompt) {
        return ("\n" + Json.of(prompt)).getBytes(UTF_8);
    }

    private void checkHeader() throws IOException {
        if (Files.exists(file)) {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
                FORMAT.checked(Json.parseOrAbsent(requireNonNullElse(lines.readLine(), "")), file.toString());
            }
        }
    }

    private void warn(String verb, IOException failure) {
        environment.warn("Cannot " + verb + " the prompt history in " + file + ": " + PrivateFiles.cause(failure)
                + ". Prompts can still be recalled until Reins ends.");
    }
}
