package dev.reins.sessions.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoomAdapterTest {
    private static final String QUESTION = "{'id':7,'method':'session/request_permission','params':{'sessionId':'s'}}";
    private static final String PROMPT = "{'id':2,'method':'session/prompt','params':{'sessionId':'s'}}";

    private final List<String> toEditor = new ArrayList<>();
    private final List<String> toRoom = new ArrayList<>();
    private final RoomAdapter adapter = new RoomAdapter(
            "me", message -> toEditor.add(gist(message)), message -> toRoom.add(gist(message)), _ -> {});

    private static String gist(Json message) {
        return message.at("params", "update", "content", "text")
                .string(message.get("method").string(message.get("error").hasValue() ? "error" : "reply"));
    }

    private void room(String frame) {
        adapter.fromRoom(Json.parse(frame.replace('\'', '"')));
    }

    private void editor(String frame) {
        adapter.fromEditor(Json.parse(frame.replace('\'', '"')));
    }

    @BeforeEach
    void joinInTheMiddleOfAnothersTurn() {
        room("{'method':'rooms/turn_started','params':{'peerId':'a','peerName':'Ann','content':[{'text':'hi'}]}}");
        room("{'method':'session/update','params':{'sessionId':'s','update':{'content':{'text':'hello'}}}}");
        room(QUESTION);
    }

    private void open(String method, String wanted) {
        editor("{'id':1,'method':'" + method + "','params':{'sessionId':'" + wanted + "'}}");
        room("{'id':1,'result':{'sessionId':'s'}}");
    }

    @Test
    void historyAndOpenQuestionsComeOnceTheEditorKnowsTheSession() {
        open("session/new", "");
        assertThat(toEditor).containsExactly("reply", "Ann: ", "hi", "hello", "session/request_permission");
    }

    @Test
    void aLoadIsAnsweredFromTheHistoryAndNeverReachesTheAgent() {
        open("session/load", "other");
        open("session/load", "s");
        assertThat(toRoom).containsOnly("session/new");
        assertThat(toEditor).containsExactly("error", "Ann: ", "hi", "hello", "reply", "session/request_permission");
    }

    @Test
    void anErrorIsNoAnswerAndASettledQuestionIsWithdrawn() {
        open("session/new", "");
        editor("{'id':7,'error':{'code':-32601}}");
        room("{'method':'amux/agent_request_resolved','params':{'requestId':7,'resolvedBy':'a'}}");
        editor("{'id':7,'result':{}}");
        assertThat(toRoom).containsExactly("session/new");
        assertThat(toEditor).endsWith("$/cancel_request");
    }

    @Test
    void aPromptWaitsForItsTurnEvenAfterLosingARace() {
        open("session/new", "");
        editor(PROMPT);
        assertThat(toRoom).containsExactly("session/new");
        room("{'method':'amux/turn_complete','params':{}}");
        room("{'method':'amux/turn_started','params':{'peerId':'b'}}");
        room("{'id':2,'error':{'code':-32001}}");
        room("{'method':'amux/turn_complete','params':{}}");
        assertThat(toRoom).containsExactly("session/new", "session/prompt", "session/prompt");
        assertThat(toEditor).doesNotContain("error");
    }

    @Test
    void theEditorCannotEndAnothersTurnOrSessionInPassing() {
        open("session/new", "");
        editor(PROMPT);
        editor("{'method':'session/cancel','params':{'sessionId':'s'}}");
        editor("{'id':3,'method':'session/close','params':{'sessionId':'s'}}");
        assertThat(toRoom).containsExactly("session/new");
        assertThat(toEditor).endsWith("reply", "reply");
    }
}
