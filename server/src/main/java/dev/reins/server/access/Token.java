package dev.reins.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The secret that lets a peer in. Its text form says where it is kept. */
public final class Token {
    private static final String VARIABLE = "REINS_TOKEN";
    private static final int RANDOM_BYTES = 32;

    private final byte[] secret;
    private final String place;

    private Token(String secret, String place) {
        this.secret = secret.getBytes(UTF_8);
        this.place = place;
    }

    /** The one in the environment, or else the one in the data folder, which is made if there is none. */
    public static Token of(ProcessEnvironment environment) {
        String given = environment.env().getOrDefault(VARIABLE, "").strip();
        Path file = environment.folders().data().resolve("hub-token");
        String secret = given.isEmpty() ? keptIn(file) : given;
        String place = given.isEmpty() ? file.toString() : VARIABLE;
        if (!secret.matches("[!-~]+")) {
            throw new UsageException("The token in " + place
                    + " cannot go in a header: it has to be one word of ASCII. Remove it to have a new one made.");
        }
        environment.masker().remember(secret);
        return new Token(secret, place);
    }

    /** One that is kept nowhere, and that the caller has made with {@link #randomSecret}. */
    public static Token ofLink(String secret) {
        return new Token(secret, "the link");
    }

    /** A new secret, which can stand in an address as it is. */
    public static String randomSecret() {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    }

    private static String keptIn(Path file) {
        try {
            PrivateFiles.createFolders(requireNonNull(file.getParent()));
            return LockFile.locked(file.resolveSibling("hub-token.lock"), () -> {
                String kept = Files.exists(file) ? read(file) : "";
                if (kept.isEmpty()) {
                    kept = randomSecret();
                    PrivateFiles.replace(file, (kept + "\n").getBytes(UTF_8));
                }
                return kept;
            });
        } catch (IOException e) {
            throw new UsageException("The hub's token cannot be kept in " + file + ": " + PrivateFiles.cause(e)
                    + ". Set " + VARIABLE + " instead.");
        }
    }

    private static String read(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (view != null
                && !PosixFilePermissions.toString(view.readAttributes().permissions())
                        .endsWith("------")) {
            throw new UsageException("Other users can open the hub's token in " + file
                    + ". Delete it to have a new one made, or `chmod 600` it.");
        }
        return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").strip();
    }

    /** The time that this takes depends on the length of the offer alone. */
    boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret);
    }

    /** Proves that a holder of the token granted the subject until then, and does not give the token away. */
    String signedGrant(String subject, Instant end) {
        return end.getEpochSecond() + "." + sign(end.getEpochSecond() + " " + subject);
    }

    boolean verifies(String signedGrant, String subject, Instant now) {
        if (!signedGrant.matches("\\d{1,12}\\..*")) {
            return false;
        }
        Instant end = Instant.ofEpochSecond(Long.parseLong(signedGrant, 0, signedGrant.indexOf('.'), 10));
        byte[] expected = signedGrant(subject, end).getBytes(UTF_8);
        return MessageDigest.isEqual(signedGrant.getBytes(UTF_8), expected) && now.isBefore(end);
    }

    private String sign(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
            return Base64.getUrlEncoder().withoutPadding().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("Every JDK has HmacSHA256.", e);
        }
    }

    @Override
    public String toString() {
        return place;
    }
}
