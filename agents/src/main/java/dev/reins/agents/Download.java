package dev.reins.agents;

/**
 * How far the installation of an agent has come.
 *
 * @param agent the agent's id
 * @param bytes how many have arrived; for a package of npm, how many are unpacked
 * @param total how many there are; -1 if that is not known
 */
public record Download(String agent, String version, Stage stage, long bytes, long total) {
    /** The stages, in their order. Any but the last may be left out. */
    public enum Stage {
        /** Another process is installing the same agent. */
        WAITING,
        /** Bytes are arriving. */
        DOWNLOADING,
        /** The download is complete and checked. */
        UNPACKING,
        /** It is over, whether or not it succeeded. */
        ENDED
    }
}
