package dev.reins.store.settings;

import dev.reins.agents.TerminalProfile;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.home.Surroundings;
import dev.reins.store.input.UsageException;
import dev.reins.store.remote.Destination;
import dev.reins.store.remote.Reach;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent of the user's own, or additions to the catalogue's agent of the same name.
 *
 * @param argv the command and its arguments; empty if the command is the catalogue's, or if there is a refusal
 * @param cwd where its process runs
 * @param options what to set in a new session, by {@link ConfigOption} category or else by id
 * @param reviewer what it changes of the general reviewer, for its own sessions
 * @param rules what it adds to the permission rules, for its own sessions
 * @param remote where it is, if it is reached at a URL
 * @param localWorkspace whether it works on this machine's files
 * @param terminal its profile, if the settings say that it speaks no ACP
 * @param refusal why Reins cannot run an agent of this type; null if it can
 */
public record AgentSettings(
        String name,
        List<String> argv,
        @Nullable Path cwd,
        int protocol,
        VariableSettings variables,
        Map<String, String> options,
        ReviewerSettings reviewer,
        List<SavedRule> rules,
        @Nullable RemoteAddress remote,
        boolean localWorkspace,
        @Nullable TerminalProfile terminal,
        @Nullable String refusal) {

    /** A URL, and the headers to send there. */
    public record RemoteAddress(SettingText address, VariableSettings headers) {
        /** The URL with no secret looked up, which is enough to tell its host and its room. */
        public String url() {
            return address.outline();
        }

        /** A missing secret is a {@link UsageException}. */
        public RemoteAgent reach(Reach reach, Secrets secrets, Surroundings around) {
            Map<String, String> values = headers.resolve(secrets);
            secrets.masker().rememberSecretsAmong(values);
            return reach.at(address.resolve(secrets), around.env()).withHeaders(values, around);
        }

        /** Without credentials and query. */
        @Override
        public String toString() {
            return Destination.shown(url());
        }
    }

    /** The agent's variables, with their secrets looked up. A missing one, or a refusal, is a {@link UsageException}. */
    public Map<String, String> env(Secrets secrets) {
        if (refusal != null) {
            throw new UsageException(refusal);
        }
        Map<String, String> env = variables.resolve(secrets);
        secrets.masker().rememberSecretsAmong(env);
        return env;
    }

    /** The name alone, because an argument may be secret. */
    @Override
    public String toString() {
        return name;
    }
}
