package dev.reins.client;

import dev.reins.client.model.Answer;
import java.util.Optional;

/**
 * Decides a request for permission, or passes it on. It sees the agent's own requests, and each write and command that the
 * agent asks Reins to carry out, also where a permission that was just granted covers it.
 *
 * <p>Deny rules and {@link Policy#none} come first, and no interceptor sees what they refuse. Then come the interceptors, in
 * the order in which they were added, until one answers. Then come the rest of the policy, the reviewer and a person. An
 * interceptor's no is final. Its yes is too, unless an ask rule may apply: that still takes a person.
 */
@FunctionalInterface
public interface PermissionInterceptor {
    /**
     * Judges one request. Each call has a thread of its own, so several may run at once. It may block and call the client,
     * and is interrupted if the question is resolved meanwhile. Reins sets it no time limit.
     *
     * <p>If it throws, returns null or gives an answer that the request does not offer, the request is refused. Under a deny
     * or an ask rule "allow always" goes out as "allow once", since an agent that stops asking would get past the rule.
     *
     * @return empty to pass the request on
     */
    Optional<Answer> intercept(PermissionRequest request) throws Exception;
}
