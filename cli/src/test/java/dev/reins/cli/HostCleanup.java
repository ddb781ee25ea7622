package dev.reins.cli;

import static org.awaitility.Awaitility.await;

import dev.reins.cli.command.Invocation;
import dev.reins.store.home.Folders;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Ends the hosts that a test's commands have left, before its folder is removed. JUnit finds it as a service. */
public final class HostCleanup implements InvocationInterceptor {
    private static final ThreadLocal<Set<Path>> HOMES = ThreadLocal.withInitial(HashSet::new);

    static void watch(Path home) {
        HOMES.get().add(home);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        try {
            test.proceed();
        } finally {
            endHosts();
        }
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        interceptTestMethod(test, method, context);
    }

    private static void endHosts() {
        for (Path home : HOMES.get()) {
            for (LiveEntry live : new LiveRegistry(Folders.of(Map.of("REINS_HOME", home.toString()), home)).list()) {
                if (live.owner().detached()) {
                    ProcessHandle.of(live.owner().pid()).ifPresent(ProcessHandle::destroy);
                    await().atMost(Duration.ofSeconds(30))
                            .until(() -> Reins.hasEnded(live.owner().pid()));
                }
            }
        }
        HOMES.remove();
    }
}
