package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A window of the page without a browser: it makes the calls over HTTP, and keeps a view from the socket's patches. */
final class PageWindow implements WebSocket.Listener {
    final List<String> patches = new CopyOnWriteArrayList<>();

    private final HttpClient http;
    private final URI page;
    private final String token;
    private final WebSocket socket;
    private final StringBuilder parts = new StringBuilder();
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(null);
    private volatile Json view = Json.ABSENT;

    PageWindow(HttpClient http, URI page, String token) {
        this.http = http;
        this.page = page;
        this.token = token;
        URI address =
                URI.create(page.resolve("/api/view?token=" + token).toString().replaceFirst("http", "ws"));
        socket = http.newWebSocketBuilder().buildAsync(address, this).join();
        watch("");
    }

    HttpResponse<String> post(String name, String body) {
        HttpRequest request = HttpRequest.newBuilder(page.resolve("/api/" + name))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    /** The status of a call. Arguments are given as for {@link Json#object}. */
    int status(String name, Object... args) {
        return post(name, Json.object(args).toString()).statusCode();
    }

    /** The result of a call that has to work. */
    Json call(String name, Object... args) {
        return answer("result", name, args);
    }

    /** The message of a call that is understood and has to fail. */
    String failure(String name, Object... args) {
        return answer("error", name, args).string();
    }

    private Json answer(String key, String name, Object... args) {
        HttpResponse<String> response = post(name, Json.object(args).toString());
        assertThat(response.statusCode()).as("%s: %s", name, response.body()).isEqualTo(200);
        assertThat(Json.parse(response.body()).fields()).as(name).containsOnlyKeys(key);
        return Json.parse(response.body()).get(key);
    }

    /** Creates a session, watches it and waits until it is open. Gives its lasting id. */
    String start(Object... args) {
        return open(call("create", args));
    }

    String open(Json started) {
        String asked = started.get("session").string();
        watch(asked);
        String id = session(shown -> asked.equals(shown.get("asked").string())
                        && shown.get("saved").isTrue()
                        && is(shown, "phase", "open"))
                .get("id")
                .string();
        watch(id);
        session(shown -> is(shown, "asked", id));
        return id;
    }

    void prompt(String session, String text) {
        call("prompt", "session", session, "key", UUID.randomUUID().toString(), "text", text, "attachments", List.of());
    }

    /** Prompts the session that is watched, and gives it as it is after the turn. */
    Json turn(String session, String text) {
        long before = session(shown -> is(shown, "id", session)).get("turns").integer();
        prompt(session, text);
        return session(shown -> shown.get("turns").integer() > before && is(shown, "state", "idle"));
    }

    void watch(String session) {
        send(Json.object("watch", Json.object("session", session, "opened", List.of(), "listed", 100)));
    }

    /** Waits until the view meets the condition. */
    Json view(Predicate<Json> condition) {
        return await().pollInterval(Duration.ofMillis(5)).until(() -> view, condition);
    }

    /** Waits until the session that is watched meets the condition. */
    Json session(Predicate<Json> condition) {
        return view(whole -> whole.get("session").isObject() && condition.test(whole.get("session")))
                .get("session");
    }

    /** Waits for a row of the session that meets the condition. */
    Json row(Predicate<Json> condition) {
        return rows(session(shown -> rows(shown).stream().anyMatch(condition))).stream()
                .filter(condition)
                .findFirst()
                .orElseThrow();
    }

    Json question() {
        return session(shown -> !shown.get("questions").items().isEmpty())
                .get("questions")
                .items()
                .getFirst();
    }

    void awaitText(String text) {
        row(row -> is(row, "kind", "agent") && row.toString().contains(text));
    }

    static List<Json> rows(Json session) {
        return List.copyOf(session.at("window", "rows").fields().values());
    }

    static boolean is(Json object, String key, String value) {
        return value.equals(object.get(key).string());
    }

    static List<String> each(Json array, String key) {
        return array.items().stream().map(item -> item.get(key).string()).toList();
    }

    private synchronized void send(Json message) {
        sending = sending.thenCompose(_ -> socket.sendText(message.toString(), true));
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        parts.append(part);
        if (last) {
            patches.add(parts.toString());
            view = patched(view, Json.parse(parts.toString()));
            parts.setLength(0);
            send(Json.object());
        }
        from.request(1);
        return null;
    }

    /** As the page's {@code patch.mjs} does it. */
    static Json patched(Json value, Json patch) {
        List<Json> parts = patch.items();
        return switch (parts.getFirst().string()) {
            case "=" -> parts.get(1);
            case "+" -> Json.of(value.string() + parts.get(1).string());
            case "a" ->
                Json.of(IntStream.range(0, parts.get(1).integer().intValue())
                        .mapToObj(i -> {
                            Json item = i < value.items().size() ? value.items().get(i) : Json.ABSENT;
                            Json inner = parts.get(2).get("" + i);
                            return inner.isAbsent() ? item : patched(item, inner);
                        })
                        .toList());
            default -> {
                Map<String, Json> fields = new LinkedHashMap<>(value.fields());
                parts.get(1)
                        .fields()
                        .forEach((key, inner) ->
                                fields.put(key, inner.isNull() ? Json.ABSENT : patched(value.get(key), inner)));
                yield Json.of(fields);
            }
        };
    }
}
