package dev.reins.client.process;

/** The families of systems that differ in how processes are grouped and listed. */
enum Platform {
    LINUX,
    /** And any other Unix without {@code setsid} and Linux's {@code /proc}. */
    MACOS;

    static final Platform CURRENT = System.getProperty("os.name", "").startsWith("Linux") ? LINUX : MACOS;
}
