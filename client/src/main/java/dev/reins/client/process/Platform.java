package dev.reins.client.process;

/** The families of systems that differ in how processes are grouped and listed. */
enum Platform {
    LINUX,
    /** And any other Unix without {@code setsid} and Linux's {@code /proc}. */
    MACOS,
    WINDOWS;

    static final Platform CURRENT = named(System.getProperty("os.name", ""));

    private static Platform named(String name) {
        return name.startsWith("Linux") ? LINUX : name.startsWith("Windows") ? WINDOWS : MACOS;
    }
}
