package dev.reins.sessions.confinement;

/** Whether a session is confined. */
public enum SandboxMode {
    OFF("off"),
    ON("sandbox"),
    /** With a workspace that cannot be written, for an agent that never asks. */
    READ_ONLY("read-only sandbox");

    private final String label;

    SandboxMode(String label) {
        this.label = label;
    }

    /** What a status line says. */
    public String label() {
        return label;
    }
}
