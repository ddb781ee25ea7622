package dev.reins.terminal.screen;

import dev.reins.client.system.Threads;
import java.time.Duration;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one thread of the chat, or of the inspector. Others post to it, and whatever may block runs as a job beside it. While nothing happens, it sleeps. */
public final class EventLoop {
    /** Streaming is drawn this often at most. A key is drawn at once. */
    private static final long FRAME_NANOS = 25_000_000;

    /** Past this an event waits in its session's own queue, which joins chunks and is bounded. */
    private static final int MAX_EVENTS = 2048;

    private record Timer(long due, Runnable action) {}

    private final BlockingDeque<Runnable> tasks = new LinkedBlockingDeque<>();
    private final Queue<Runnable> inputs = new ConcurrentLinkedQueue<>();
    private final Semaphore eventSlots = new Semaphore(MAX_EVENTS);
    private final PriorityQueue<Timer> timers = new PriorityQueue<>((a, b) -> Long.signum(a.due() - b.due()));
    private final Consumer<RuntimeException> failures;
    private final AtomicInteger jobs = new AtomicInteger();
    private final AtomicBoolean redrawPosted = new AtomicBoolean();
    private boolean ticking;
    private volatile boolean ended;

    public EventLoop(Consumer<RuntimeException> failures) {
        this.failures = failures;
    }

    /** From any thread. */
    public void post(Runnable task) {
        tasks.add(task);
    }

    /** From any thread. It goes ahead of all but earlier input. */
    public void postInput(Runnable task) {
        inputs.add(task);
        tasks.addFirst(() -> {});
    }

    /** From a listener's thread, which it holds up while the loop is far behind. */
    public void postEvent(Runnable task) {
        if (!ended) {
            eventSlots.acquireUninterruptibly();
            post(() -> {
                eventSlots.release();
                task.run();
            });
        }
    }

    /** Has the loop draw again. Any thread may call it, however often, and the loop gets one task at a time. */
    public void redraw() {
        if (!redrawPosted.getAndSet(true)) {
            post(() -> redrawPosted.set(false));
        }
    }

    /** Draws again after a delay, unless a tick is due already. A view that shows a clock calls it in each frame. */
    public void tick(Duration delay) {
        if (!ticking) {
            ticking = true;
            after(delay, () -> ticking = false);
        }
    }

    public void after(Duration delay, Runnable action) {
        timers.add(new Timer(System.nanoTime() + delay.toNanos(), action));
    }

    /** Works on a thread of its own, which it returns for interrupting. The outcome comes back to the loop. */
    public <T extends @Nullable Object> Thread job(
            Supplier<T> work, Consumer<T> then, Consumer<RuntimeException> otherwise) {
        jobs.incrementAndGet();
        return Threads.daemon("reins-job", () -> {
            try {
                T result = work.get();
                post(() -> then.accept(result));
            } catch (RuntimeException e) {
                post(() -> otherwise.accept(e));
            } finally {
                post(jobs::decrementAndGet);
            }
        });
    }

    public <T extends @Nullable Object> void job(Supplier<T> work, Consumer<T> then) {
        job(work, then, failures);
    }

    public void job(Runnable work, Runnable then) {
        Supplier<Boolean> task = () -> {
            work.run();
            return true;
        };
        job(task, _ -> then.run());
    }

    /** Whether no job runs and nothing waits to be done. */
    public boolean isIdle() {
        return jobs.get() == 0 && tasks.isEmpty();
    }

    public void end() {
        ended = true;
        eventSlots.release(Integer.MAX_VALUE / 2 - eventSlots.availablePermits());
    }

    /** Runs until the chat ends, and calls {@code draw} whenever something may have changed. */
    public void run(Runnable draw) throws InterruptedException {
        long drawn = System.nanoTime() - FRAME_NANOS;
        boolean changed = true;
        while (!ended) {
            long now = System.nanoTime();
            long untilFrame = changed ? drawn + FRAME_NANOS - now : Long.MAX_VALUE;
            long untilTimer =
                    timers.isEmpty() ? Long.MAX_VALUE : timers.element().due() - now;
            changed |= perform(tasks.poll(Math.min(untilFrame, untilTimer), TimeUnit.NANOSECONDS));
            boolean typed = false;
            while (!ended && perform(inputs.poll())) {
                typed = true;
            }
            while (!timers.isEmpty() && timers.element().due() - System.nanoTime() <= 0) {
                changed |= perform(timers.remove().action());
            }
            if (!ended && (typed || (changed && System.nanoTime() - drawn >= FRAME_NANOS))) {
                draw.run();
                drawn = System.nanoTime();
                changed = false;
            }
        }
    }

    private boolean perform(@Nullable Runnable task) {
        try {
            if (task != null) {
                task.run();
            }
        } catch (RuntimeException e) {
            failures.accept(e);
        }
        return task != null;
    }
}
