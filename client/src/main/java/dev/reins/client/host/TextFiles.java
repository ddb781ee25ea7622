package dev.reins.client.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.transport.Transport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes UTF-8 files for the agent. Paths come from {@link WorkspaceRoots#require} and so hold no links; a file
 * that has become one since is refused. Every failure is a {@link RpcException}.
 */
public final class TextFiles {
    private static final int MAX_READ_BYTES = Math.min(64 << 20, Transport.MAX_FRAME_BYTES);
    private static final int MIN_BUFFER_BYTES = 512;
    private static final int MAX_BUFFER_BYTES = 64 << 10;

    private TextFiles() {}

    /**
     * An exact substring of the file, with its line endings and byte order mark. A line ends after LF.
     *
     * @param line the first line, counted from 1; null and 0 mean the start
     * @param limit how many lines at most; null means all
     */
    public static String read(Path located, @Nullable Long line, @Nullable Long limit, @Nullable Confinement sandbox) {
        if ((line != null && line < 0) || (limit != null && limit < 0)) {
            throw RpcException.invalidParams("Cannot read " + located + ": line and limit must not be negative.");
        }
        try {
            long size = requireRegular(located, "read").size();
            try (SeekableByteChannel file = sandbox != null
                    ? sandbox.open(located, FileAccess.READ)
                    : Files.newByteChannel(located, READ, NOFOLLOW_LINKS)) {
                long skip = line == null ? 0 : Math.max(0, line - 1);
                byte[] window = window(located, file, size, skip, limit == null ? Long.MAX_VALUE : limit);
                return UTF_8.newDecoder().decode(ByteBuffer.wrap(window)).toString();
            }
        } catch (CharacterCodingException e) {
            throw RpcException.internal(
                    "Cannot read " + located + ": it is not UTF-8 text. Use a command to inspect or convert it.");
        } catch (IOException e) {
            if (!(e instanceof AccessDeniedException) && !Files.exists(located, NOFOLLOW_LINKS)) {
                throw RpcException.notFound("Cannot read " + located + ": no such file.");
            }
            throw failed("read", located, e);
        }
    }

    private static byte[] window(Path located, SeekableByteChannel file, long size, long skip, long limit)
            throws IOException {
        byte[] bytes = new byte[Math.clamp(size, MIN_BUFFER_BYTES, MAX_BUFFER_BYTES)];
        ByteArrayOutputStream window = new ByteArrayOutputStream();
        long toSkip = skip;
        long toTake = limit;
        long position = 0;
        for (int count; toTake > 0 && (count = file.read(ByteBuffer.wrap(bytes))) >= 0; position += count) {
            int from = 0;
            for (; toSkip > 0 && from < count; from++) {
                toSkip -= bytes[from] == '\n' ? 1 : 0;
            }
            // A line has at least one byte, so such a limit reaches the end of the file.
            boolean takesTheRest = toSkip == 0 && toTake >= size - position - from;
            int to = from;
            for (; toTake > 0 && to < count; to++) {
                toTake -= bytes[to] == '\n' ? 1 : 0;
            }
            if (window.size() + Math.max(to - from, takesTheRest ? size - position - from : 0) > MAX_READ_BYTES) {
                throw RpcException.internal("Cannot read " + located + ": the text is larger than "
                        + (MAX_READ_BYTES >> 20) + " MiB." + " Ask for a part of it with line and limit.");
            }
            window.write(bytes, from, to - from);
        }
        return window.toByteArray();
    }

    /** Writes in place, so that the file keeps its inode, mode, owner and hard links. Missing parents are created. */
    public static void write(Path located, String content, @Nullable Confinement sandbox) {
        try {
            ByteBuffer bytes = UTF_8.newEncoder().encode(CharBuffer.wrap(content));
            Path parent = located.getParent();
            if (Files.exists(located, NOFOLLOW_LINKS)) {
                requireRegular(located, "write");
            } else if (parent != null && sandbox == null) {
                Files.createDirectories(parent);
            }
            // Truncating last reuses the file's blocks, so a full disk cannot leave it empty.
            try (SeekableByteChannel file = sandbox != null
                    ? sandbox.open(located, FileAccess.WRITE)
                    : Files.newByteChannel(located, WRITE, CREATE, NOFOLLOW_LINKS)) {
                while (bytes.hasRemaining()) {
                    file.write(bytes);
                }
                file.truncate(bytes.limit());
            }
        } catch (CharacterCodingException e) {
            throw RpcException.invalidParams("Cannot write " + located
                    + ": the content has a lone surrogate, which UTF-8 cannot hold." + " Nothing was changed.");
        } catch (IOException e) {
            throw failed("write", located, e);
        }
    }

    /** Comes before opening, which on a FIFO or a device may block for good. */
    private static BasicFileAttributes requireRegular(Path located, String verb) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(located, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (!attributes.isRegularFile()) {
            String what = attributes.isDirectory() ? "a directory" : "not a regular file";
            throw RpcException.invalidParams("Cannot " + verb + " " + located + ": it is " + what + ".");
        }
        return attributes;
    }

    private static RpcException failed(String verb, Path located, IOException e) {
        String why = switch (e) {
            case AccessDeniedException denied -> "permission denied for " + denied.getFile();
            case FileAlreadyExistsException inTheWay -> inTheWay.getFile() + " is not a directory";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> e.getMessage() == null ? "the operation was interrupted" : e.getMessage();
        };
        return RpcException.internal("Cannot " + verb + " " + located + ": " + why + ".");
    }
}
