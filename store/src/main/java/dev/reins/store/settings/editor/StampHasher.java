package dev.reins.store.settings.editor;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.json.Json;
import java.util.UUID;

/** Makes stamps: hashes that tell whether a value has changed. They are salted, so a secret cannot be guessed from its own. */
final class StampHasher {
    private final UUID salt = UUID.randomUUID();

    /** Empty for no value. */
    String of(Json value) {
        return value.hasValue() ? Sha256.shortHex(salt + value.toString()) : "";
    }
}
