package dev.reins.sandbox.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.confinement.HostDecider;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The filter only names addresses. Nothing here connects to one, and names are looked up in a table. */
class ConnectionFilterTest {
    private final HostRules rules = new HostRules();
    private final Map<String, String> names = new HashMap<>();
    private final List<String> events = new ArrayList<>();
    private final ConnectionFilter filter = new ConnectionFilter(
            rules,
            name -> {
                events.add("look up " + name);
                return List.of(InetAddress.getByName(names.getOrDefault(name, "192.0.2.1")));
            },
            host -> events.add("save " + host));

    private List<InetAddress> admit(String authority) throws IOException {
        return filter.admit(Destination.parse(authority, 443));
    }

    private void answer(HostDecider.HostGrant grant) {
        filter.decideWith(new HostDecider() {
            @Override
            public HostGrant decide(String host, String reason, boolean canSave) {
                events.add("ask " + host);
                return grant;
            }

            @Override
            public void decided(String host, boolean allowed, String reason) {
                events.add((allowed ? "allowed " : "refused ") + host);
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.example        | A.Example.:8443 a.example           | b.a.example xa.example a.example.org
            *.a.example      | b.a.example c.b.a.example:22        | a.example ba.example
            a.example:8443   | a.example:8443                      | a.example a.example:844
            *                | a.example b.example:1               | 192.0.2.1 10.0.0.1 localhost [::1]
            localhost:11434  | 127.0.0.1:11434 [::1]:11434         | localhost:11435 127.0.0.2:11434
            [fd00::1]        | [FD00:0::1]:80                      | [fd00::2]
            """)
    void anEntryAllowsJustWhatItNames(String entry, String allowed, String others) throws IOException {
        rules.list(List.of(entry));
        for (String host : allowed.split(" ", -1)) {
            assertThat(admit(host)).as(host).isNotEmpty();
        }
        for (String host : others.split(" ", -1)) {
            assertThatThrownBy(() -> admit(host)).as(host).hasMessageContaining("has not allowed");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.example",
                "a.example/path",
                "a b",
                "a.*",
                "*.10.0.0.1",
                "a:0",
                "a:65536",
                "[:::]",
                "",
                "::1"
            })
    void anEntryThatIsNoHostIsRefused(String entry) {
        assertThatThrownBy(() -> HostPattern.parse(entry)).hasMessageContaining("is no host");
    }

    @Test
    void aNameIsNotLookedUpUntilItIsAllowed() {
        answer(HostDecider.HostGrant.NONE);
        assertThatThrownBy(() -> admit("data.example")).hasMessageContaining("sandbox.hosts");
        assertThat(events).containsExactly("ask data.example");
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "10.1.2.3", "169.254.1.1"})
    void aNameThatLeadsInwardIsRefusedUnlessItsAddressIsListed(String address) throws IOException {
        names.put("inward.example", address);
        rules.list(List.of("*.example"));
        answer(HostDecider.HostGrant.SESSION);
        assertThatThrownBy(() -> admit("inward.example")).hasMessageContaining("add " + address + ":443");
        assertThat(events).containsExactly("look up inward.example", "refused inward.example");

        rules.list(List.of("*.example", address + ":443"));
        assertThat(admit("inward.example")).containsExactly(InetAddress.getByName(address));
        assertThatThrownBy(() -> admit("inward.example:22")).hasMessageContaining("Blocked");
    }

    @Test
    void theAgentsOwnServerMayBeInTheUsersNetwork() throws IOException {
        names.put("models.example", "10.1.2.3");
        rules.allowServer(new Destination("models.example", 11434), "Set up");
        assertThat(admit("models.example:11434")).hasSize(1);
        assertThatThrownBy(() -> admit("models.example:22")).hasMessageContaining("has not allowed");
    }

    @ParameterizedTest
    @CsvSource({"ONCE, 2, 0", "SESSION, 1, 0", "SAVED, 1, 1"})
    void aYesLastsAsLongAsItSays(HostDecider.HostGrant grant, int questions, int saves) throws IOException {
        answer(grant);
        admit("a.example");
        admit("a.example:80");
        assertThat(events).filteredOn("ask a.example"::equals).hasSize(questions);
        assertThat(events).filteredOn("save a.example"::equals).hasSize(saves);
        admit("a.example:22");
        assertThat(events).contains("ask a.example:22");
    }

    @Test
    void telemetryIsRefusedWithNoQuestionUnlessItIsListed() throws IOException {
        rules.refuseTelemetry(List.of("stats.example"));
        answer(HostDecider.HostGrant.SESSION);
        assertThatThrownBy(() -> admit("stats.example")).hasMessageContaining("telemetry");
        assertThat(events).containsExactly("refused stats.example");
        rules.list(List.of("stats.example"));
        assertThat(admit("stats.example")).isNotEmpty();
    }
}
