package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import java.util.List;
import java.util.Map;

/** Forms and addresses. */
class ElicitationTest extends PipedClient {
    private static final String CREATE = "elicitation/create";
    private static final Json FORM = json("""
            {mode:'form', message:'Details?', requestedSchema:{type:'object', required:['name'], properties:{
              name:{type:'string', title:'Name', minLength:2, maxLength:5, pattern:'^[a-z]+$'},
              mail:{type:'string', format:'email'},
              age:{type:'integer', minimum:0, maximum:150, default:30},
              ratio:{type:'number', maximum:0.5},
              news:{type:'boolean', default:false},
              size:{type:'string', enum:['s']},
              colour:{type:'string', oneOf:[{const:'r', title:'Red'}], default:'r'},
              tags:{type:'array', minItems:1, maxItems:2, items:{type:'string', enum:['s']}},
              inks:{type:'array', items:{anyOf:[{const:'r', title:'Red'}]}, default:['r']},
              other:{type:'hologram'}}}}""");
    private static final Json URL =
            json("{mode:'url', message:'Sign in', url:'https://example.invalid/', elicitationId:'e1'}");

    @BothVersions
    void aFormShowsEveryTypeOfFieldInOrder(int version) {
        builder.attended();
        start(version);
        agent.ask(CREATE, FORM);
        var form = (Question.Form) question(1);
        List<Choice> plain = List.of(new Choice("s", "s", null, null));
        List<Choice> titled = List.of(new Choice("r", "Red", null, null));

        assertThat(form.title()).isEqualTo("Details?");
        assertThat(form.fields())
                .filteredOn(Field::required)
                .extracting(Field::title)
                .containsExactly("Name");
        assertThat(form.fields())
                .extracting(Field::type)
                .containsExactly(
                        new Field.Text(2L, 5L, "^[a-z]+$", null),
                        new Field.Text(null, null, null, "email"),
                        new Field.Numeric(true, 0.0, 150.0),
                        new Field.Numeric(false, null, 0.5),
                        new Field.Toggle(),
                        new Field.Select(plain),
                        new Field.Select(titled),
                        new Field.MultiSelect(plain, 1L, 2L),
                        new Field.MultiSelect(titled, null, null),
                        new Field.Unknown(json("{type:'hologram'}")));
    }

    @BothVersions
    void anAnswerMustFitAndIsSentWithTheDefaults(int version) {
        builder.attended();
        start(version);
        Json id = agent.ask(CREATE, FORM);
        Question form = question(1);

        assertThatThrownBy(() -> client.answer(form, Answer.accept(Map.of("age", 151, "typo", 1))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("name is required", "age must be at most 150", "typo");
        assertThat(client.answer(form, Answer.accept(Map.of("name", "ada", "news", true, "tags", List.of("s")))))
                .isTrue();
        assertThat(agent.replyTo(id).get("result"))
                .isEqualTo(
                        json(
                                "{action:'accept', content:{name:'ada', age:30, news:true, colour:'r', tags:['s'], inks:['r']}}"));
    }

    @BothVersions
    void aFormCanBeDeclinedOrDismissed(int version) {
        builder.answerWith(question -> question.title().equals("no") ? Answer.decline() : Answer.cancel());
        start(version);
        assertThat(agent.result(CREATE, FORM.with("message", "no"))).isEqualTo(json("{action:'decline'}"));
        assertThat(agent.result(CREATE, FORM)).isEqualTo(json("{action:'cancel'}"));
    }

    @BothVersions
    void noPolicyFillsInAFormOrOpensAnAddress(int version) {
        builder.permissions(Policy.all());
        Turn turn = start(version);
        assertThat(agent.result(CREATE, FORM)).isEqualTo(json("{action:'decline'}"));
        assertThat(agent.result(CREATE, URL)).isEqualTo(json("{action:'decline'}"));
        assertThat(finish(turn).declined()).extracting(Decision::subject).containsExactly("form", "url");
    }

    @BothVersions
    void anAddressIsAgreedToAndLaterCompleted(int version) {
        builder.attended();
        start(version);
        Json id = agent.ask(CREATE, URL);
        var question = (Question.Url) question(1);
        assertThat(question.url()).isEqualTo("https://example.invalid/");
        client.answer(question, Answer.accept());
        assertThat(agent.replyTo(id).get("result")).isEqualTo(json("{action:'accept'}"));

        agent.notify("elicitation/complete", json("{elicitationId:'e1'}"));
        assertThat(events(Event.UrlCompleted.class)).containsExactly(new Event.UrlCompleted(question.flowId()));
    }

    @BothVersions
    void completionResolvesAnAddressThatIsStillOpen(int version) {
        builder.attended();
        start(version);
        agent.ask(CREATE, URL);
        question(1);
        agent.notify("elicitation/complete", json("{elicitationId:'e1'}"));
        assertThat(deciders()).containsExactly(Decider.AGENT);
    }

    @BothVersions
    void aSignInCanAskBeforeAnySessionExists(int version) {
        builder.answerWith(question -> question.sessionId() == null ? Answer.accept() : Answer.decline());
        connect(version, CAPABLE);
        var signedIn = client.authenticateAsync("key");
        Json login = agent.next();
        assertThat(agent.result(CREATE, URL.with("requestId", login.get("id")))).isEqualTo(json("{action:'accept'}"));
        agent.answer(login, EMPTY);
        done(signedIn);
    }

    @BothVersions
    void anUnknownModeIsRefused(int version) {
        start(version);
        assertThat(errorCode(agent.call(CREATE, json("{mode:'telepathy', message:'?'}"))))
                .isEqualTo(-32602);
    }
}
