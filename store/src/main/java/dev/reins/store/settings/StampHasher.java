package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.json.Json;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;

/** Tokens that tell whether a value has changed. They are salted, so a secret cannot be guessed from its own. */
final class StampHasher {
    private final byte[] salt = UUID.randomUUID().toString().getBytes(UTF_8);

    /** Empty for no value. */
    String of(Json value) {
        return value.hasValue() ? of(value.toString().getBytes(UTF_8)) : "";
    }

    String of(byte[] bytes) {
        MessageDigest digest = Sha256.newDigest();
        digest.update(salt);
        return HexFormat.of().formatHex(digest.digest(bytes), 0, 8);
    }
}
