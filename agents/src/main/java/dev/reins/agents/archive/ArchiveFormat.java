package dev.reins.agents.archive;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.Locale;

/** The format of a native agent's download. */
public enum ArchiveFormat {
    ZIP,
    TAR_GZ,
    TAR_BZ2,
    BARE;

    /**
     * Goes by the file's ending.
     *
     * @throws IllegalArgumentException for an installer or another kind of archive
     */
    public static ArchiveFormat of(URI address) {
        String path = requireNonNullElse(address.getPath(), "").toLowerCase(Locale.ROOT);
        String ending = path.substring(path.lastIndexOf('.') + 1);
        if (path.endsWith(".tar.gz") || ending.equals("tgz")) {
            return TAR_GZ;
        } else if (path.endsWith(".tar.bz2") || ending.equals("tbz2")) {
            return TAR_BZ2;
        }
        return switch (ending) {
            case "zip" -> ZIP;
            case "dmg", "pkg", "deb", "rpm", "msi", "tar", "gz", "bz2", "xz", "txz", "zst", "7z", "rar" ->
                throw new IllegalArgumentException("Reins does not unpack ." + ending + " files");
            default -> BARE;
        };
    }
}
