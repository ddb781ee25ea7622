package dev.reins.store.settings.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.json.Json;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;

/** Makes stamps: hashes that tell whether a value has changed. They are salted, so a secret cannot be guessed from its own. */
final class StampHasher {
    private final byte[] salt = UUID.randomUUID().toString().getBytes(UTF_8);

    /** Empty for no value. */
    String of(Json value) {
        if (!value.hasValue()) {
            return "";
        }
        MessageDigest digest = Sha256.newDigest();
        digest.update(salt);
        return HexFormat.of().formatHex(digest.digest(value.toString().getBytes(UTF_8)), 0, 8);
    }
}
