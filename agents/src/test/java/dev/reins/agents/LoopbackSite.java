package dev.reins.agents;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web server on loopback. */
final class LoopbackSite implements AutoCloseable {
    /** Each request's target, with the ETag that it named. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    final CountDownLatch released = new CountDownLatch(1);
    private final Map<String, HttpHandler> pages = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    LoopbackSite() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            String etag = exchange.getRequestHeaders().getFirst("If-None-Match");
            requests.add(exchange.getRequestURI() + (etag == null ? "" : " " + etag));
            try (exchange) {
                pages.getOrDefault(exchange.getRequestURI().getPath(), missing -> missing.sendResponseHeaders(404, -1))
                        .handle(exchange);
            }
        });
        server.start();
    }

    URI at(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    URI handle(String path, HttpHandler handler) {
        pages.put(path, handler);
        return at(path);
    }

    URI serve(String path, byte[] body) {
        String etag = "\"" + Arrays.hashCode(body) + "\"";
        return handle(path, exchange -> {
            if (etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
                exchange.sendResponseHeaders(304, -1);
            } else {
                exchange.getResponseHeaders().set("ETag", etag);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    URI redirect(String path, String location) {
        return handle(path, exchange -> {
            exchange.getResponseHeaders().set("Location", location);
            exchange.sendResponseHeaders(302, -1);
        });
    }

    /** Sends the first half of the body, and the rest once it is {@link #released}. */
    URI stall(String path, byte[] body) {
        return handle(path, exchange -> stall(exchange, body));
    }

    private void stall(HttpExchange exchange, byte[] body) throws IOException {
        int half = body.length / 2;
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body, 0, half);
        exchange.getResponseBody().flush();
        try {
            released.await();
            exchange.getResponseBody().write(body, half, body.length - half);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
