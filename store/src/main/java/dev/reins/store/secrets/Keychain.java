package dev.reins.store.secrets;

import dev.reins.store.input.UsageException;
import org.jspecify.annotations.Nullable;

/** The system's store of secrets. Each method throws {@link UsageException} with the cause and the remedy. */
sealed interface Keychain permits SecretService, MacKeychain {
    /** The name that all of Reins' items are filed under. */
    String SERVICE = "reins";

    @Nullable
    String find(String name);

    void set(String name, String value);

    void remove(String name);
}
