package dev.reins.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A certificate chain and its private key, both in PEM files. */
public record Tls(Path certificate, Path key) {
    private static final Pattern PKCS8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

    /**
     * Reads both files.
     *
     * @throws UsageException if either cannot be used
     */
    SslContextFactory.Server load() {
        Certificate[] chain = chain();
        try {
            Matcher pem = PKCS8.matcher(text(key));
            if (!pem.find()) {
                throw new UsageException(key + " holds no plain key in PKCS #8 (BEGIN PRIVATE KEY). To convert one:"
                        + " openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
            }
            KeyFactory keys = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm());
            byte[] encoded = Base64.getMimeDecoder().decode(pem.group(1));
            PrivateKey secret = keys.generatePrivate(new PKCS8EncodedKeySpec(encoded));
            requirePair(secret, chain[0]);
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("hub", secret, new char[0], chain);
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setKeyStore(store);
            factory.setKeyStorePassword("");
            return factory;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new UsageException(key + " cannot be used as the key of " + certificate + ": " + e.getMessage());
        }
    }

    /** Nothing else would notice before a client's handshake fails. */
    private static void requirePair(PrivateKey secret, Certificate leaf) throws GeneralSecurityException {
        String algorithm = switch (secret.getAlgorithm()) {
            case "RSA" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            default -> secret.getAlgorithm();
        };
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(leaf.getPublicKey());
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("it belongs to another certificate.");
        }
    }

    private Certificate[] chain() {
        // One file may hold both, and the reader of certificates stops at a key.
        byte[] pem = PKCS8.matcher(text(certificate)).replaceAll("").strip().getBytes(UTF_8);
        try {
            Certificate[] chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem))
                    .toArray(new Certificate[0]);
            if (chain.length == 0) {
                throw new GeneralSecurityException("it is empty");
            }
            return chain;
        } catch (GeneralSecurityException e) {
            throw new UsageException(certificate + " holds no certificate in PEM: " + e.getMessage());
        }
    }

    private static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        } catch (IOException e) {
            throw new UsageException("Cannot read " + file + ": " + PrivateFiles.cause(e) + ".");
        }
    }
}
