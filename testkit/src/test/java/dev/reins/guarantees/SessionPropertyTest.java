package dev.reins.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.SessionState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** What holds for any sequence of updates, sound or not. */
class SessionPropertyTest {
    private static final List<Json> UPDATES = PipedClient.json("""
            [{sessionUpdate:'agent_message_chunk', content:{type:'text', text:'ñ森🦉\\n'}},
             {sessionUpdate:'agent_message_chunk', messageId:'m', content:{type:'image', data:'AA==', mimeType:'image/png'}},
             {sessionUpdate:'agent_thought_chunk', messageId:'m', content:{type:'resource', resource:{uri:'u', text:'t'}}},
             {sessionUpdate:'user_message_chunk', messageId:'u', content:{type:'text', text:'go'}},
             {sessionUpdate:'user_message', messageId:'u', content:[{type:'resource_link', uri:'u', name:'n'}]},
             {sessionUpdate:'agent_message', messageId:'m', content:[{type:'text', text:'whole'}]},
             {sessionUpdate:'agent_thought', messageId:'m', content:[{type:'text', text:'hm'}]},
             {sessionUpdate:'tool_call', toolCallId:'t', title:'T', kind:'edit', locations:[{path:'/f', line:1}],
               rawInput:{command:['a', 'b'], path:'f'}, content:[{type:'diff', path:'/f', oldText:'a', newText:'b'}]},
             {sessionUpdate:'tool_call_update', toolCallId:'t', status:'completed', capabilities:{cancel:{}},
               content:[{type:'diff', changes:[{operation:'add', path:'/f'}], patch:{format:'git_patch', text:'p'}}]},
             {sessionUpdate:'tool_call_update', toolCallId:'t', _meta:{terminal_info:{terminal_id:'k', cwd:'/'},
               terminal_output:{terminal_id:'k', data:'é'}, terminal_exit:{terminal_id:'k', exit_code:0}}},
             {sessionUpdate:'tool_call_content_chunk', toolCallId:'t', content:{type:'terminal', terminalId:'k'}},
             {sessionUpdate:'terminal_update', terminalId:'k', command:'c', output:{data:'YcM='}, exitStatus:{exitCode:1}},
             {sessionUpdate:'terminal_output_chunk', terminalId:'k', data:'qQ=='},
             {sessionUpdate:'plan', entries:[{content:'a', priority:'low', status:'pending'}]},
             {sessionUpdate:'plan_update', plan:{type:'markdown', planId:'p', content:'# P'}},
             {sessionUpdate:'plan_removed', planId:'p'},
             {sessionUpdate:'notice', severity:'info', title:'N'},
             {sessionUpdate:'compaction_update', compactionId:'c', status:'failed', summary:[{type:'text', text:'s'}]},
             {sessionUpdate:'compaction_summary_chunk', compactionId:'c', content:{type:'text', text:'s'}},
             {sessionUpdate:'subagent_update', sessionId:'kid', title:'K', cwd:'/', state:{state:'running'}},
             {sessionUpdate:'subagent_update', sessionId:'kid', state:{state:'idle', stopReason:'error', error:{code:1}}},
             {sessionUpdate:'session_message', messageId:'r', senderSessionId:'kid', content:[{type:'text', text:'r'}]},
             {sessionUpdate:'session_message_chunk', messageId:'r', content:{type:'text', text:'r'}},
             {sessionUpdate:'state_update', state:'running'},
             {sessionUpdate:'state_update', state:'idle', stopReason:'cancelled', usage:{totalTokens:1}},
             {sessionUpdate:'config_option_update', configOptions:[{id:'mode', name:'M', type:'select', currentValue:'a',
               options:[{value:'a', name:'A'}, {name:'G', options:[{value:'b'}]}]}, {id:'f', type:'boolean', currentValue:true}]},
             {sessionUpdate:'current_mode_update', currentModeId:'b'},
             {sessionUpdate:'available_commands_update', availableCommands:[{name:'c', description:'d', input:{hint:'h'}}]},
             {sessionUpdate:'session_info_update', title:'Title'},
             {sessionUpdate:'usage_update', used:1, size:2, cost:{amount:0.5, currency:'EUR'}},
             {sessionUpdate:'replay_complete'}]""").items();

    private static final List<Json> REQUESTS = PipedClient.json("""
            [{method:'session/request_permission', params:{sessionId:'s1', options:[{optionId:'a', kind:'allow_once'}],
               toolCall:{toolCallId:'t', kind:'read', locations:[{path:'f'}], rawInput:{command:['a'], args:['b']}}}},
             {method:'elicitation/create', params:{sessionId:'s1', mode:'form', message:'?', requestedSchema:{required:['a'],
               properties:{a:{type:'string', oneOf:[{const:'x'}]}, b:{type:'array', items:{enum:['x']}, default:['x']}}}}},
             {method:'elicitation/create', params:{sessionId:'s1', mode:'url', url:'u', elicitationId:'e'}},
             {method:'fs/read_text_file', params:{sessionId:'s1', path:'f', line:1, limit:1}},
             {method:'fs/write_text_file', params:{sessionId:'s1', path:'f', content:'x'}},
             {method:'terminal/create', params:{sessionId:'s1', command:'true', args:['a'], env:[{name:'A'}], cwd:'.'}},
             {method:'terminal/wait_for_exit', params:{sessionId:'s1', terminalId:'k'}}]""").items();

    private static final List<Json> JUNK = PipedClient.json("""
            [null, true, 0, -1, 1.5, 1e999, 99999999999999999999, '', ' ', 's1', 'kid', 't', 'text', '\\u0000',
             [], [null], [[]], ['x', 1], {}, {type:7}, {type:'text'}, [{}], {state:'idle'}]""").items();

    @Provide
    Arbitrary<List<Json>> sound() {
        return notifications(Arbitraries.of(UPDATES)).list().ofMaxSize(25);
    }

    @Provide
    Arbitrary<List<Json>> unsound() {
        Arbitrary<Json> any = notifications(Arbitraries.of(UPDATES));
        return Arbitraries.oneOf(any, any.flatMap(params -> Arbitraries.of(spoilings(params))))
                .list()
                .ofMaxSize(40);
    }

    private static Arbitrary<Json> notifications(Arbitrary<Json> updates) {
        return Combinators.combine(Arbitraries.of("s1", "kid"), updates)
                .as((id, update) -> Json.object("sessionId", id, "update", update));
    }

    @Property(seed = "1", tries = 60)
    void anyCuttingOfTheBytesGivesTheSameSession(
            @ForAll @IntRange(min = 1, max = 2) int version,
            @ForAll("sound") List<Json> updates,
            @ForAll @Size(min = 1, max = 9) List<@IntRange(min = 1, max = 200) Integer> cuts) {
        assertThat(play(version, updates, cuts)).isEqualTo(play(version, updates, List.of(Integer.MAX_VALUE)));
    }

    @Property(seed = "1", tries = 200)
    void playingTheRecordsBackGivesTheLiveSession(
            @ForAll @IntRange(min = 1, max = 2) int version,
            @ForAll("unsound") List<Json> updates,
            @ForAll boolean cancels) {
        try (PipedClient piped = started(version)) {
            updates.forEach(params -> piped.agent.notify("session/update", params));
            piped.agent.write("noise\n");
            piped.agent.requestPermission(PipedClient.EMPTY);
            if (cancels) {
                piped.session.cancel();
            }
            SessionState live = piped.state();
            assertThat(piped.playback("s1")).isEqualTo(live);

            piped.crash();
            assertThat(piped.session.activity()).isEqualTo(Activity.IDLE);
            assertThat(piped.playback("s1")).isEqualTo(piped.session.state());
        }
    }

    /** Tries every piece of junk in every place, since there are few enough. */
    @Property(seed = "1")
    void junkInAnyFieldOfAnyUpdateLeavesTheConnectionWorking(@ForAll @IntRange(min = 1, max = 2) int version) {
        for (Json update : UPDATES) {
            try (PipedClient piped = started(version)) {
                spoilings(Json.object("sessionId", "s1", "update", update))
                        .forEach(params -> piped.agent.notify("session/update", params));
                piped.agent.say("still here");
                assertThat(PipedClient.dialogue(piped.state()))
                        .as("%s", update)
                        .anyMatch(message -> message.endsWith("still here"));
                piped.agent.end();
                assertThat(piped.state().activity()).as("%s", update).isEqualTo(Activity.IDLE);
            }
        }
    }

    @Property(seed = "1")
    void aRequestWithJunkInAnyFieldIsAnsweredWithoutAJavaException(@ForAll @IntRange(min = 1, max = 2) int version) {
        try (PipedClient piped = started(version)) {
            for (Json request : REQUESTS) {
                for (Json params : spoilings(request.get("params"))) {
                    piped.agent.send(request.with("id", "junk").with("params", params));
                    assertThat(piped.agent.replyTo("junk").toString())
                            .as("%s", params)
                            .doesNotContain("java.");
                }
            }
        }
    }

    private static SessionState play(int version, List<Json> updates, List<Integer> cuts) {
        byte[] bytes = updates.stream()
                .map(params -> Json.object("jsonrpc", "2.0", "method", "session/update", "params", params) + "\r\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        try (PipedClient piped = started(version)) {
            for (int at = 0, turn = 0; at < bytes.length; turn++) {
                int length = Math.min(bytes.length - at, cuts.get(turn % cuts.size()));
                piped.agent.write(Arrays.copyOfRange(bytes, at, at + length));
                at += length;
            }
            return piped.state();
        }
    }

    /** Nobody attends the client, so it refuses every write and command, and any folder will do. */
    private static PipedClient started(int version) {
        PipedClient piped = new PipedClient();
        piped.workspace = Path.of(".");
        piped.start(version);
        return piped;
    }

    /** Every value that differs from this one in one place, at any depth: by junk, or by a missing key. */
    private static List<Json> spoilings(Json json) {
        List<Json> all = new ArrayList<>(JUNK);
        json.fields().forEach((key, value) -> {
            all.add(json.with(key, null));
            spoilings(value).forEach(spoilt -> all.add(json.with(key, spoilt)));
        });
        for (int i = 0; i < json.items().size(); i++) {
            for (Json spoilt : spoilings(json.items().get(i))) {
                List<Json> items = new ArrayList<>(json.items());
                items.set(i, spoilt);
                all.add(Json.of(items));
            }
        }
        return all;
    }
}
