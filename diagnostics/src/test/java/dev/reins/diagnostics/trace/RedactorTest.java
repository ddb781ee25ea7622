package dev.reins.diagnostics.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RedactorTest {
    private final Redactor redactor = new Redactor();

    private String redact(Json frame) {
        return redactor.redact(new Traffic(Instant.EPOCH, Traffic.Source.AGENT, frame.toString(), frame))
                .text();
    }

    private String redact(String frame) {
        return redact(Json.parse(frame.replace('\'', '"'))).replace('"', '\'');
    }

    @Test
    void theStructureStaysAndEqualThingsStayEqual() {
        assertThat(redact("""
                        {'jsonrpc':'2.0','id':'7','method':'session/request_permission','params':{'sessionId':'ada',
                         'toolCall':{'title':'rm -r ~ada','kind':'delete','status':null,'rawInput':{'line':4711,'pin':true},
                         'locations':[{'path':'/home/ada','line':3},{'path':'ada'},{'path':'/home/ada'}]},
                         'options':[{'optionId':'yes','kind':'allow_once'}]}}"""))
                .isEqualTo(
                        "{'jsonrpc':'2.0','id':'7','method':'session/request_permission','params':{'sessionId':'id-2',"
                                + "'toolCall':{'title':'[10 chars]','kind':'delete','status':null,"
                                + "'rawInput':{'line':'[number]','key-1':'[boolean]'},"
                                + "'locations':[{'path':'/path-1','line':3},{'path':'path-2'},{'path':'/path-1'}]},"
                                + "'options':[{'optionId':'id-3','kind':'allow_once'}]}}");
        assertThat(redact("{'id':'7','result':{'outcome':{'outcome':'selected','optionId':'yes'}}}"))
                .isEqualTo("{'id':'7','result':{'outcome':{'outcome':'selected','optionId':'id-3'}}}");
        assertThat(redact("{'result':{'protocolVersion':1,'agentInfo':{'name':'@acme/agent','version':'/home/ada'}}}"))
                .contains("'name':'@acme/agent','version':'[9 chars]'");
        assertThat(redact("{'result':{'action':'accept','content':{'code':4711,'priority':'high'}}}"))
                .contains("'accept'")
                .doesNotContain("4711", "high");
    }

    @Test
    void aSessionsTimeStaysATime() {
        assertThat(redact("{'params':{'update':{'updatedAt':'2026-12-26T09:14:02.000Z'}}}"))
                .contains("2026-12-26T09:14:02.000Z");
        assertThat(redact("{'params':{'update':{'updatedAt':'yesterday'}}}")).contains("[9 chars]");
    }

    @Test
    void noKeyAtAnyDepthLetsTextThrough() {
        List<String> keys = Stream.of(
                        ProtocolVocabulary.IDS,
                        ProtocolVocabulary.PATHS,
                        ProtocolVocabulary.ADDRESSES,
                        ProtocolVocabulary.FIGURES,
                        ProtocolVocabulary.CHOICES,
                        ProtocolVocabulary.FREE_FORM,
                        Set.of("params", "update", "info", "name", "method", "sessionUpdate", "message", "canary"))
                .flatMap(Set::stream)
                .toList();
        for (String outer : keys) {
            for (String inner : keys) {
                Json planted = Json.object(inner, "canary", "text", List.of("canary", Json.object("canary", 4711)));
                assertThat(redact(Json.object("result", Json.object(outer, planted))))
                        .as(outer + "." + inner)
                        .doesNotContain("canary", "4711");
            }
        }
    }
}
