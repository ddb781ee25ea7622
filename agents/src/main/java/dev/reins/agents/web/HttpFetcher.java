package dev.reins.agents.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/**
 * Fetches with {@link HttpURLConnection}, which unlike the JDK's newer client can time out in the middle of a body.
 *
 * @param stall how long a server may send nothing
 */
public record HttpFetcher(Machine machine, Duration stall) {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** Is told the bytes so far, and the total or -1. */
    public interface ByteProgress {
        void at(long bytes, long total);
    }

    /** An answer, which has not changed if the server still has the version that was named. */
    public record FetchResult(boolean changed, @Nullable String etag) {}

    /** Writes the body to {@code sink}. The message of a failure gives the cause but not the address. */
    public FetchResult get(URI address, @Nullable String etag, long limit, OutputStream sink, ByteProgress meter)
            throws IOException {
        URI next = address;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            if (!DownloadUrls.isSafe(next)) {
                String subject = redirects == 0 ? "it" : "it redirects to " + DownloadUrls.shown(next) + ", which";
                throw new IOException(subject + " is not HTTPS, and plain HTTP is allowed on loopback only");
            }
            HttpURLConnection connection = open(next, etag);
            try {
                int status = connection.getResponseCode();
                String location = connection.getHeaderField("Location");
                if (REDIRECTS.contains(status) && location != null) {
                    next = next.resolve(new URI(location.replace(" ", "%20")));
                } else if (status == HttpURLConnection.HTTP_NOT_MODIFIED && etag != null) {
                    return new FetchResult(false, etag);
                } else if (status == HttpURLConnection.HTTP_OK) {
                    copy(connection, limit, sink, meter);
                    return new FetchResult(true, connection.getHeaderField("ETag"));
                } else {
                    throw new IOException(
                            status < 0 ? "the answer is not HTTP" : "the server answered with status " + status);
                }
            } catch (URISyntaxException e) {
                throw new IOException("it redirects to something that is no address", e);
            } finally {
                connection.disconnect();
            }
        }
        throw new IOException("it redirects more than " + MAX_REDIRECTS + " times");
    }

    private HttpURLConnection open(URI address, @Nullable String etag) throws IOException {
        URI proxy = Proxies.choose(address, machine);
        HttpURLConnection connection =
                (HttpURLConnection) address.toURL().openConnection(proxy == null ? Proxy.NO_PROXY : socket(proxy));
        String certificates = machine.get(CertificateFile.VARIABLE);
        if (connection instanceof HttpsURLConnection secure && !certificates.isBlank()) {
            secure.setSSLSocketFactory(
                    new CertificateFile(certificates).withUsualAuthorities().getSocketFactory());
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) stall.toMillis());
        connection.setReadTimeout((int) stall.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("User-Agent", "reins");
        if (etag != null) {
            connection.setRequestProperty("If-None-Match", etag);
        }
        if (address.getUserInfo() != null) {
            byte[] credentials = address.getUserInfo().getBytes(UTF_8);
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        if (proxy != null && proxy.getUserInfo() != null) {
            connection.setAuthenticator(proxyPassword(proxy.getUserInfo().split(":", 2)));
        }
        return connection;
    }

    private static Proxy socket(URI proxy) {
        int port = proxy.getPort() < 0 ? 80 : proxy.getPort();
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), port));
    }

    private static Authenticator proxyPassword(String[] parts) {
        return new Authenticator() {
            private boolean tried;

            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                if (tried || getRequestorType() != Authenticator.RequestorType.PROXY) {
                    return null;
                }
                tried = true;
                return new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
            }
        };
    }

    private static void copy(HttpURLConnection connection, long limit, OutputStream sink, ByteProgress meter)
            throws IOException {
        long total = connection.getContentLengthLong();
        long done = 0;
        byte[] buffer = new byte[64 << 10];
        InputStream body = connection.getInputStream();
        for (int read = 0; read >= 0; read = body.read(buffer)) {
            done += read;
            if (Math.max(done, total) > limit) {
                throw new IOException("it is larger than the limit of " + (limit >> 20) + " MiB");
            } else if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("it was interrupted");
            }
            sink.write(buffer, 0, read);
            meter.at(done, total);
        }
        if (done < total) {
            throw new IOException("the connection ended after " + done + " of " + total + " bytes");
        }
    }
}
