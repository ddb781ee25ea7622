package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void aBrokenMustFailsAndTheTableGivesTheEvidence() throws Exception {
        Reins.Result result = new Reins(folder)
                .run("check", "--offline", "--", "sh", "-c", "printf 'hi \\033[2J\\n'; echo no licence >&2; exit 9");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out())
                .containsPattern("BROKEN +MUST +wire.messages")
                .containsPattern("skipped +MUST +prompt.ends .*the handshake failed")
                .contains("wire.messages: it wrote hi ␛[2J", "Its stderr ends: no licence");
    }

    @Test
    void anAgentThatWantsASignInIsReportedAsSuch() throws Exception {
        String agent = """
                read -r line; echo '{"jsonrpc":"2.0","id":0,"error":{"code":-32000,"message":"Who are you?"}}'; cat >/dev/null""";
        Reins.Result result = new Reins(folder).run("check", "--offline", "--json", "--", "sh", "-c", agent);

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.json().get("needs_sign_in").isTrue()).isTrue();
        assertThat(result.err()).contains("Who are you?", "reins login");
    }

    @Test
    void aKeyInTheEnvironmentSignsIn() throws Exception {
        String agent = """
                new='"error":{"code":-32000,"message":"Who are you?"}'
                while read -r line; do
                  case $line in
                    *'"initialize"'*) body='"result":{"protocolVersion":1,"authMethods":[{"id":"openai-api-key","name":"Key"}]}' ;;
                    *'"authenticate"'*) new='"result":{"sessionId":"s"}' body='"result":{}' ;;
                    *'"session/new"'*) body=$new ;;
                    *) body='"error":{"code":-32601,"message":"No"}' ;;
                  esac
                  printf '%s\\n' "$line" | sed -n 's/^{"jsonrpc":"2.0",\\("id":[^,]*\\).*/{"jsonrpc":"2.0",\\1,'"$body"'}/p'
                done""";
        Reins reins = new Reins(folder);
        reins.env.put("OPENAI_API_KEY", "hunter2hunter2");

        assertThat(reins.run("check", "--offline", "--", "sh", "-c", agent).out())
                .containsPattern("holds +MUST +session.new");
    }

    @Test
    void anInterruptLeavesAReportAndNoProcess() throws Exception {
        Reins reins = new Reins(folder);
        Process check = reins.builder("check", "--offline", "--json", "--", "sh", "-c", "echo $$ >pid; exec sleep 600")
                .start();
        reins.awaitText("pid", "\n");
        Reins.signal(check, "TERM");
        Reins.Result result = reins.finish(check);

        assertThat(result.exit()).isEqualTo(143);
        assertThat(result.json().get("rules").items())
                .allMatch(rule -> "skipped".equals(rule.get("status").string()));
        assertThat(ProcessHandle.of(Long.parseLong(reins.read("pid").strip()))).isEmpty();
    }
}
