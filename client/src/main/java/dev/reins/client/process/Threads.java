package dev.reins.client.process;

/** Starts the threads that serve a process's pipes and wait for it. */
public final class Threads {
    private Threads() {}

    /** Starts a platform thread, since pipes block natively, which does not keep the JVM alive. */
    public static Thread daemon(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name(name).start(work);
    }
}
