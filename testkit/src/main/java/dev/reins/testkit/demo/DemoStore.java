package dev.reins.testkit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sessions on disk, one private file of JSON lines each. Processes need no lock to share them: a file appears whole, and
 * then only grows by appends of one record.
 */
record DemoStore(Path directory) {
    private static final Pattern ID = Pattern.compile("demo-[0-9a-f-]{36}");
    private static final String SUFFIX = ".jsonl";
    private static final int VERSION = 1;
    private static final String HEADER =
            Json.object("format", "reins-demo", "version", VERSION).toString();

    /** A session as it was read. */
    record StoredSession(String id, List<Json> records, Instant updatedAt) {
        /** The value in the latest record that has this key. */
        Json latest(String key) {
            Stream<Json> values = records.reversed().stream().map(record -> record.get(key));
            return values.filter(Json::hasValue).findFirst().orElse(Json.ABSENT);
        }
    }

    StoredSession create(List<Json> records) {
        String id = "demo-" + UUID.randomUUID();
        try {
            PrivateFiles.replace(file(id), PrivateFiles.createFolders(directory).resolve(id + ".draft"), draft -> {
                Files.writeString(PrivateFiles.createFile(draft), HEADER);
                Files.write(draft, lines(records), StandardOpenOption.APPEND);
            });
        } catch (IOException e) {
            throw broken(e);
        }
        return read(id);
    }

    void append(String id, Json record) {
        try (var channel = FileChannel.open(file(id), StandardOpenOption.APPEND)) {
            for (var bytes = ByteBuffer.wrap(lines(List.of(record))); bytes.hasRemaining(); ) {
                channel.write(bytes);
            }
        } catch (NoSuchFileException deleted) {
            // A turn that outlives its session must not bring it back.
        } catch (IOException e) {
            throw broken(e);
        }
    }

    StoredSession read(String id) {
        try {
            Stream<String> lines = new String(Files.readAllBytes(file(id)), UTF_8).lines();
            List<Json> records =
                    lines.map(Json::parseOrAbsent).filter(Json::isObject).toList();
            Long version =
                    records.isEmpty() ? null : records.getFirst().get("version").integer();
            if (version != null && version > VERSION) {
                throw RpcException.internal("The session has format version " + version + "; update Reins to open it");
            }
            Instant updatedAt = Files.getLastModifiedTime(file(id)).toInstant();
            return new StoredSession(id, records.subList(version == null ? 0 : 1, records.size()), updatedAt);
        } catch (NoSuchFileException e) {
            throw unknownSession(id);
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** The sessions that can be read, newest first. */
    List<StoredSession> list() {
        List<StoredSession> sessions = new ArrayList<>();
        try (var files = Files.newDirectoryStream(directory, "*" + SUFFIX)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                try {
                    sessions.add(read(name.substring(0, name.length() - SUFFIX.length())));
                } catch (RpcException unreadable) {
                    // Just deleted, or not ours: neither spoils the listing.
                }
            }
        } catch (NoSuchFileException neverUsed) {
            return List.of();
        } catch (IOException e) {
            throw broken(e);
        }
        sessions.sort(Comparator.comparing(StoredSession::updatedAt).reversed());
        return sessions;
    }

    void delete(String id) {
        try {
            Files.deleteIfExists(file(id));
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private Path file(String id) {
        if (!ID.matcher(id).matches()) {
            throw unknownSession(id);
        }
        return directory.resolve(id + SUFFIX);
    }

    /** The line break leads, so that a record torn by a kill does not take the next one with it. */
    private static byte[] lines(List<Json> records) {
        return records.stream().map(record -> "\n" + record).collect(joining()).getBytes(UTF_8);
    }

    private RpcException broken(IOException cause) {
        String reason = "The demo agent cannot keep its sessions in " + directory + "; make that a writable folder";
        return new RpcException(JsonRpc.INTERNAL_ERROR, reason, Json.of(cause.toString()));
    }

    static RpcException unknownSession(String id) {
        return new RpcException(
                JsonRpc.RESOURCE_NOT_FOUND, "The demo agent has no session " + id, Json.object("sessionId", id));
    }
}
