package dev.reins.client;

import dev.reins.client.confinement.HostDecider;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.Question.Option;
import dev.reins.client.model.ToolKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Puts a sandbox's questions about hosts to whoever answers the agent's, and records each host with the session. The proxy's threads
 * call it, and the client's lock guards it.
 *
 * <p>One command opens many connections. So an answer, yes or no, holds until the agent begins another tool call or turn.
 */
final class HostQuestions implements HostDecider {
    static final String SUBJECT = "host";
    private static final int MAX_OPEN = 16;
    private static final Option ONCE = new Option("once", "Allow once", Option.ALLOW_ONCE);
    private static final Option SESSION = new Option("session", "Allow for this session", Option.ALLOW_ALWAYS);
    private static final Option SAVE =
            new Option("save", "Allow, and save the host in the settings", Option.ALLOW_ALWAYS);
    private static final Option REJECT = new Option("reject", "Reject", Option.REJECT_ONCE);

    private final ClientCore core;
    private final Map<String, CompletableFuture<HostGrant>> answers = new HashMap<>();
    /** The hosts of which the record has a line. A refusal gets one for each step. */
    private final Set<String> recordedAllowed = new HashSet<>();

    private final Set<String> recordedRefused = new HashSet<>();
    private String step = "";

    HostQuestions(ClientCore core) {
        this.core = core;
    }

    @Override
    public HostGrant decide(String host, String reason, boolean canSave) {
        return core.locked(() -> answer(host, reason, canSave)).join();
    }

    private CompletableFuture<HostGrant> answer(String host, String reason, boolean canSave) {
        LiveSession session = currentSession();
        CompletableFuture<HostGrant> known = answers.get(host);
        if (known != null) {
            return known;
        } else if (!isConnected()
                || answers.values().stream().filter(answer -> !answer.isDone()).count() >= MAX_OPEN) {
            return CompletableFuture.completedFuture(HostGrant.NONE);
        }
        CompletableFuture<HostGrant> answer = new CompletableFuture<>();
        answers.put(host, answer);
        List<Option> options = canSave ? List.of(ONCE, SESSION, SAVE, REJECT) : List.of(ONCE, SESSION, REJECT);
        OpenQuestion asked = core.questions.register(
                question(session, host, options),
                session,
                null,
                (self, reply) -> answer.complete(grantOf(reply.option())));
        if (core.permissions.of(session == null ? null : session.handle).mode() == Policy.Mode.NONE) {
            core.questions.resolve(asked, Answer.decline(), Decider.POLICY, reason);
        } else {
            core.questions.ask(asked, reason);
        }
        return answer;
    }

    private static HostGrant grantOf(@Nullable Option chosen) {
        if (ONCE.equals(chosen)) {
            return HostGrant.ONCE;
        }
        return SESSION.equals(chosen) ? HostGrant.SESSION : SAVE.equals(chosen) ? HostGrant.SAVED : HostGrant.NONE;
    }

    @Override
    public void decided(String host, boolean allowed, String reason) {
        synchronized (core.lock) {
            LiveSession session = currentSession();
            if (isConnected() && (allowed ? recordedAllowed : recordedRefused).add(host)) {
                OpenQuestion settled =
                        new OpenQuestion(question(session, host, List.of()), session, null, (self, reply) -> {});
                core.questions.record(
                        settled, new QuestionCodec.QuestionReply(allowed, null, Json.ABSENT), Decider.SANDBOX, reason);
            }
        }
    }

    private boolean isConnected() {
        return core.connection != null && !core.connection.isEnded();
    }

    /** The session that a connection is most likely for. The answers of an earlier step lapse here. */
    private @Nullable LiveSession currentSession() {
        LiveSession current = null;
        for (LiveSession session : core.sessions.all()) {
            current = current == null || session.timeline.isAtWork() ? session : current;
        }
        String now = current == null
                ? ""
                : current.id() + " " + current.timeline.turnNumber() + " " + latestToolCall(current);
        if (!now.equals(step)) {
            step = now;
            answers.values().removeIf(CompletableFuture::isDone);
            recordedRefused.clear();
        }
        return current;
    }

    private static String latestToolCall(LiveSession session) {
        for (Entry entry : session.timeline.state().entries().reversed()) {
            if (entry instanceof Entry.ToolCall
                    || (entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER)) {
                return entry.id();
            }
        }
        return "";
    }

    private Question.Permission question(@Nullable LiveSession session, String host, List<Option> options) {
        String sessionId = session == null ? null : session.id();
        return new Question.Permission(
                core.questions.nextId(),
                sessionId,
                "Connect to " + host,
                null,
                ToolKind.FETCH,
                null,
                List.of(),
                null,
                options,
                Json.object("host", host),
                null);
    }
}
