package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A client's permission interceptors, by name and in their order. Immutable. */
record PermissionChain(Map<String, PermissionInterceptor> interceptors) {
    /** What an interceptor answered; {@code reason} names it. */
    record Interception(Answer answer, QuestionCodec.QuestionReply reply, String reason) {
        Interception(Question.Permission request, Answer answer, String reason) {
            this(answer, QuestionCodec.reply(request, answer), reason);
        }

        /** The reply to send for a yes under a policy, or null if it is no yes that holds. */
        QuestionCodec.@Nullable QuestionReply grant(OpenQuestion asked, Question.Permission request, Policy policy) {
            // A question in the guise of a permission needs its option chosen.
            if (!reply.granted() || (asked.onlyForPeople && answer instanceof Answer.Accept)) {
                return null;
            } else if (requireNonNull(reply.option()).kind().equals(Question.Option.ALLOW_ONCE)
                    || policy.rules().stream().allMatch(rule -> rule.effect() == Rule.Effect.ALLOW)) {
                return reply;
            }
            return asked.onlyForPeople ? null : QuestionCodec.reply(request, Answer.accept());
        }
    }

    /** The first answer, where a fault is a no; null if all pass the request on. It blocks. */
    @Nullable
    Interception consult(PermissionFacts facts, BooleanSupplier wanted) {
        for (Map.Entry<String, PermissionInterceptor> each : interceptors.entrySet()) {
            try {
                Optional<Answer> answer = wanted.getAsBoolean()
                        ? requireNonNull(each.getValue().intercept(facts.forReview()), "it returned null")
                        : Optional.empty();
                if (answer.isPresent()) {
                    return new Interception(facts.request, answer.get(), each.getKey());
                }
            } catch (Throwable e) {
                return new Interception(facts.request, Answer.decline(), each.getKey() + " failed: " + e);
            }
        }
        return null;
    }
}
