package dev.reins.changes;

/**
 * The state of a path in a snapshot: nothing, a folder, a link or a file.
 *
 * @param mode type and permission bits
 * @param blob the id of the content in the store; empty for nothing and for a folder
 */
record FileVersion(int mode, String blob) {
    static final int TYPE = 0170000;
    static final int FOLDER = 0040000;
    static final int FILE = 0100000;
    static final int LINK = 0120000;
    static final FileVersion ABSENT = new FileVersion(0, "");

    FileVersion {
        mode = (mode & TYPE) == LINK ? LINK : mode;
    }

    static FileVersion parse(String text) {
        String[] parts = text.split(" ", 2);
        return new FileVersion(Integer.parseInt(parts[0], 8), parts.length > 1 ? parts[1] : "");
    }

    String text() {
        return (Integer.toOctalString(mode) + " " + blob).strip();
    }

    int type() {
        return mode & TYPE;
    }

    boolean isAbsent() {
        return mode == 0;
    }

    boolean isFile() {
        return type() == FILE;
    }

    boolean isFolder() {
        return type() == FOLDER;
    }

    boolean hasContent() {
        return !blob.isEmpty();
    }

    /** The mode as far as git keeps it. */
    String gitMode() {
        return type() == LINK ? "120000" : (mode & 0100) != 0 ? "100755" : "100644";
    }
}
