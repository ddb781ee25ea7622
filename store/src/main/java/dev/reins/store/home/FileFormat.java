package dev.reins.store.home;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A kind of file that Reins stores, and the latest version of it. A file of a later version is neither read nor replaced. */
public record FileFormat(String name, int version) {
    /** A later Reins wrote the file. The message says what to do, and has no full stop. */
    public static final class TooNew extends IOException {
        private static final long serialVersionUID = 1;

        private TooNew(String message) {
            super(message);
        }
    }

    /** The keys that a file starts with. */
    public Json header() {
        return Json.object("format", name, "version", version);
    }

    /** Gives back what was read from the file, unless that names a later version. */
    public Json checked(Json stored, String file) throws TooNew {
        if (stored.get("version").integer(0) > version) {
            throw new TooNew(file + " has format version " + stored.get("version") + ", and this Reins reads up to "
                    + version + ". Update Reins to open it");
        }
        return stored;
    }

    /**
     * A file that is one object; only the header if there is no such file.
     *
     * @throws IllegalArgumentException if it is no JSON
     */
    public Json read(Path file) throws IOException {
        try {
            return checked(Json.parse(Files.readString(file)), file.toString());
        } catch (NoSuchFileException none) {
            return header();
        }
    }

    /** As {@link #read}, for a file that is written over if it cannot be read. */
    public Json readOrEmpty(Path file) throws TooNew {
        try {
            return read(file);
        } catch (TooNew e) {
            throw e;
        } catch (IOException | IllegalArgumentException damaged) {
            return header();
        }
    }
}
