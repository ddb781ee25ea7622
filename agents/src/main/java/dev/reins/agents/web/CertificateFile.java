package dev.reins.agents.web;

import dev.reins.agents.machine.FailureCauses;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The PEM file of certificates that {@code SSL_CERT_FILE} names. The message of a failure names the variable. */
public record CertificateFile(String file) {
    public static final String VARIABLE = "SSL_CERT_FILE";

    /** Trusts these certificates and no others. */
    public SSLContext alone() throws IOException {
        return context(false);
    }

    /** Trusts Java's authorities too, so that a file for one private server does not shut out the public ones. */
    SSLContext withUsualAuthorities() throws IOException {
        return context(true);
    }

    private SSLContext context(boolean usualToo) throws IOException {
        List<Certificate> certificates = read();
        try {
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            if (usualToo) {
                managers.init((KeyStore) null);
                certificates.addAll(List.of(((X509TrustManager) managers.getTrustManagers()[0]).getAcceptedIssuers()));
            }
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate : certificates) {
                trusted.setCertificateEntry("trusted-" + trusted.size(), certificate);
            }
            managers.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(VARIABLE + " cannot be used: " + FailureCauses.of(e), e);
        }
    }

    private List<Certificate> read() throws IOException {
        try (InputStream pem = Files.newInputStream(Path.of(file))) {
            List<Certificate> certificates =
                    new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(pem));
            if (certificates.isEmpty()) {
                throw new CertificateException();
            }
            return certificates;
        } catch (IOException e) {
            throw new IOException(VARIABLE + " cannot be read: " + FailureCauses.of(e), e);
        } catch (CertificateException e) {
            throw new IOException(VARIABLE + " names " + file + ", which holds no certificates in PEM form", e);
        }
    }
}
