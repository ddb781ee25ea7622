package dev.reins.workbench.secrets;

import dev.reins.workbench.home.Surroundings;

/** Looks up the secrets that settings refer to. */
public final class Secrets {
    public Secrets(Surroundings surroundings) {}
}
