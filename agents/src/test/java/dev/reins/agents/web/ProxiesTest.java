package dev.reins.agents.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.agents.machine.Machine;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://cdn.a.invalid  | p.invalid:1 | b.invalid             | true
            https://cdn.a.invalid  | p.invalid:1 | b.invalid, .A.invalid | false
            https://cdn.a.invalid  | p.invalid:1 | *.a.invalid           | false
            https://cdn.a.invalid  | p.invalid:1 | a.invalid:443         | false
            https://cdn.a.invalid  | p.invalid:1 | a.invalid:444         | true
            https://cdna.invalid   | p.invalid:1 | a.invalid             | true
            https://cdn.a.invalid  | p.invalid:1 | *                     | false
            http://127.0.0.1:2     | p.invalid:1 | b.invalid             | false
            http://127.0.0.1:2     | localhost:1 | b.invalid             | true
            http://[::1]:2         | localhost:1 | ::1                   | false
            """)
    void aProxyIsUsedUnlessTheHostIsExemptOrIsOursAlone(URI target, String proxy, String exempt, boolean used)
            throws IOException {
        Machine machine =
                Machine.with(Map.of("http_proxy", proxy, "https_proxy", proxy, "no_proxy", "", "NO_PROXY", exempt));
        assertThat(Proxies.choose(target, machine)).isEqualTo(used ? URI.create("http://" + proxy) : null);
    }

    @Test
    void aProxyThatCannotBeUsedIsNeverGoneAround() {
        Machine machine = Machine.with(Map.of("https_proxy", "socks5://me:secret@p.invalid", "no_proxy", "b.invalid"));
        assertThatThrownBy(() -> Proxies.choose(URI.create("https://a.invalid"), machine))
                .hasMessage("https_proxy must have the form http://HOST:PORT");
    }
}
