package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.host.Grants;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Question;
import dev.reins.client.rpc.InboundRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A question that has no answer yet, and how far deciding it has come. The client's lock guards it. */
final class OpenQuestion {
    final @Nullable LiveSession session;
    /** Null for a question about a host, which comes from the sandbox. */
    final @Nullable InboundRequest request;

    private final Question original;
    final BiConsumer<OpenQuestion, QuestionCodec.QuestionReply> then;

    /** It gains its reason when it is put to a person. */
    Question question;

    /** The details of a request for permission, once they have been worked out. */
    @Nullable
    PermissionFacts facts;

    List<Rule> suggestions = List.of();

    /** It has no plain yes, so that no policy can grant it. */
    boolean onlyForPeople;

    /** What the agent asks Reins to do, if an earlier grant may yet cover that. */
    Grants.@Nullable HostOperation operation;

    /** The interceptors have seen it. Their answer is null if all passed it on. */
    boolean intercepted;

    PermissionChain.@Nullable Interception interception;

    /** The interceptors or the reviewer have it. */
    boolean inReview;

    boolean shown;

    /** Where a person answered it, if the application said. */
    @Nullable
    String window;

    /** Nobody is here to answer it, but another client may. */
    boolean leftToOthers;

    /** Its turn ended while the policy was still judging it, so it is too late for a person. */
    boolean turnEnded;

    /** The thread on which an interceptor, the reviewer or the answering function is looking at it. */
    @Nullable
    Thread decidingThread;

    OpenQuestion(
            Question question,
            @Nullable LiveSession session,
            @Nullable InboundRequest request,
            BiConsumer<OpenQuestion, QuestionCodec.QuestionReply> then) {
        this.question = question;
        this.original = question;
        this.session = session;
        this.request = request;
        this.then = then;
    }

    /** The request of a question that is known to be the agent's own. */
    InboundRequest request() {
        return requireNonNull(request);
    }

    @Nullable
    String asker() {
        return request == null
                ? question.sessionId()
                : request.params().get("sessionId").string();
    }

    List<Path> files() {
        return facts == null ? List.of() : facts.files();
    }

    /** What a reply grants or refuses; null unless this is a request for permission. */
    Decision.@Nullable Action action(QuestionCodec.QuestionReply reply) {
        if (!(question instanceof Question.Permission asked)) {
            return null;
        }
        String callId = asked.toolCall() == null ? null : asked.toolCall().id();
        List<String> paths = files().stream().map(Path::toString).toList();
        String chosen = reply.option() == null ? null : reply.option().kind();
        return new Decision.Action(callId, asked.kind(), paths, asked.command(), chosen);
    }

    /** Whether it is still in review, in which case this thread is now the one that decides. */
    boolean takeUpReview() {
        decidingThread = inReview ? Thread.currentThread() : null;
        return inReview;
    }

    /** Tells whoever is looking at it to stop. */
    void interrupt() {
        inReview = false;
        if (decidingThread != null && !decidingThread.equals(Thread.currentThread())) {
            decidingThread.interrupt();
        }
        decidingThread = null;
    }

    /** Each client numbers its questions by itself, so an id alone could be that of another client's. */
    boolean is(Question other) {
        return other.equals(question) || other.equals(original);
    }
}
