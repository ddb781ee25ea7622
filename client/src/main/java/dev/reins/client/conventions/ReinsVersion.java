package dev.reins.client.conventions;

import static java.util.Objects.requireNonNullElse;

/** Tells which version of Reins this is. */
public final class ReinsVersion {
    private ReinsVersion() {}

    /** The version, or "dev" outside a jar. */
    public static String get() {
        // On the module path a package knows nothing of its jar's manifest.
        Module module = ReinsVersion.class.getModule();
        return module.isNamed()
                ? module.getDescriptor().rawVersion().orElse("dev")
                : requireNonNullElse(ReinsVersion.class.getPackage().getImplementationVersion(), "dev");
    }
}
