package dev.reins.client.confinement;

/** What a sandbox lets its processes do with a file. Each constant includes those before it. */
public enum FileAccess {
    /** It is hidden. */
    NONE,
    /** It can be read. */
    READ,
    /** It can be read and changed. */
    WRITE;

    /** Whether this is at least that much. */
    public boolean includes(FileAccess other) {
        return compareTo(other) >= 0;
    }
}
