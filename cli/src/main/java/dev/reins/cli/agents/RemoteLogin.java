package dev.reins.cli.agents;

import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AuthMethod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Signs in to an agent on another machine, where no program can be run and no variable set from here. */
final class RemoteLogin {
    private RemoteLogin() {}

    /** Empty if the person chose no method. */
    static Optional<SignIn.Result> signIn(AcpClient client, @Nullable String methodId, SignIn.Person person) {
        List<AuthMethod> methods = client.connect().authMethods().stream()
                .filter(AuthMethod.Managed.class::isInstance)
                .toList();
        List<String> ids = methods.stream().map(AuthMethod::id).toList();
        if (methods.isEmpty()) {
            throw new NotSupportedException(
                    "The agent offers no way to sign in from here. It may need none; otherwise sign in on its machine.");
        } else if (methodId != null && !ids.contains(methodId)) {
            throw new NotSupportedException("The agent offers no sign-in method \"" + methodId
                    + "\" from here. Choose one of: " + String.join(", ", ids) + ".");
        }
        Optional<AuthMethod> chosen =
                methodId == null ? person.choose(methods) : Optional.of(methods.get(ids.indexOf(methodId)));
        chosen.ifPresent(method -> client.authenticate(method.id()));
        return chosen.map(method -> new SignIn.Result(method, Map.of()));
    }
}
