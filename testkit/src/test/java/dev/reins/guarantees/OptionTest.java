package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Playback;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Event;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Config options, and the modes and models that came before them. */
class OptionTest extends PipedClient {
    static final Json LEGACY = json("""
            {modes:{currentModeId:'ask', availableModes:[{id:'ask', name:'Ask'}, {id:'code', name:'Code'}]},
             models:{currentModelId:'a', availableModels:[{modelId:'a', name:'A'}, {modelId:'b', name:'B'}]}}""");

    private void openWithOptions(int version) {
        connect(version, EMPTY);
        session = newSession(json("""
                {configOptions:[{KEY:'brain', name:'Brain', category:'model', type:'select', currentValue:'s',
                   options:[{name:'Ours', options:[{value:'s', name:'Small'}, {value:'l', name:'Large'}]}]},
                  {KEY:'fast', name:'Fast', type:'boolean', currentValue:false}, {KEY:'heat', name:'Heat', type:'slider'}]}""".replace("KEY", version == 1 ? "id" : "configId")));
    }

    private String value(String option) {
        return ((ConfigOption.Select) state().option(option).orElseThrow()).value();
    }

    private Json set(String option, String value, String method) {
        var set = session.setOptionAsync(option, value);
        Json params = serve(method, EMPTY);
        done(set);
        return params.with("sessionId", null);
    }

    @BothVersions
    void aSelectIsSetByCategoryAndName(int version) {
        openWithOptions(version);
        assertThat(set("model", "large", "session/set_config_option"))
                .isEqualTo(json("{configId:'brain', value:'l'}").with("type", version == 2 ? "id" : null));
        assertThat(state().options().getFirst())
                .isEqualTo(new ConfigOption.Select(
                        "brain",
                        "Brain",
                        null,
                        "model",
                        "l",
                        List.of(new Choice("s", "Small", null, "Ours"), new Choice("l", "Large", null, "Ours"))));
    }

    @BothVersions
    void aToggleIsSetWithABoolean(int version) {
        openWithOptions(version);
        assertThat(set("fast", "on", "session/set_config_option"))
                .isEqualTo(json("{configId:'fast', type:'boolean', value:true}"));
        assertThat(state().option("fast")).contains(new ConfigOption.Toggle("fast", "Fast", null, null, true));
    }

    @BothVersions
    void aMissListsWhatThereIsAndSendsNothing(int version) {
        openWithOptions(version);
        assertThatThrownBy(() -> session.setOption("speed", "x"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("brain, fast");
        assertThatThrownBy(() -> session.setOption("brain", "x")).hasMessageContaining("s, l");
        assertThatThrownBy(() -> session.setOption("heat", "1")).hasMessageContaining("cannot set");
        assertThat(sent("session/set_config_option")).isEmpty();
    }

    @BothVersions
    void theAgentsListReplacesTheOptions(int version) {
        openWithOptions(version);
        update("config_option_update", "{configOptions:[]}");
        assertThat(state().options()).isEmpty();
        assertThat(events(Event.OptionsChanged.class).getLast().options()).isEmpty();
    }

    @Test
    void legacyModesAndModelsAreOptionsWithMethodsOfTheirOwn() {
        connect(1, EMPTY);
        session = newSession(LEGACY);
        assertThat(set("mode", "code", "session/set_mode")).isEqualTo(json("{modeId:'code'}"));
        assertThat(set("model", "b", "session/set_model")).isEqualTo(json("{modelId:'b'}"));
        assertThat(List.of(value("mode"), value("model"))).containsExactly("code", "b");
        update("current_mode_update", "{currentModeId:'ask'}");
        assertThat(value("mode")).isEqualTo("ask");
    }

    @Test
    void aRejectedValueDoesNotStand() {
        connect(1, EMPTY);
        session = newSession(LEGACY);
        var set = session.setOptionAsync("model", "b");
        agent.fail(agent.expect("session/set_model"), -32601, "Method not found");
        assertFails(set).isInstanceOf(AgentErrorException.class);
        assertThat(value("model")).isEqualTo("a");
    }

    @Test
    void anOptionHidesTheLegacyListThatItRepeatsAndFollowsIt() {
        connect(1, EMPTY);
        session = newSession(
                LEGACY.with(
                        "configOptions",
                        json(
                                "[{id:'level', name:'L', type:'select', currentValue:'ask', options:[{value:'ask'}, {value:'code'}]}]")));
        update("current_mode_update", "{currentModeId:'code'}");
        assertThat(state().options()).extracting(ConfigOption::id).containsExactly("level", "model");
        assertThat(value("level")).isEqualTo("code");
    }

    @BothVersions
    void optionsFollowEachChange(int version) {
        openWithOptions(version);
        assertThat(session.options()).extracting(ConfigOption::id).containsExactly("brain", "fast", "heat");
        set("fast", "on", "session/set_config_option");
        assertThat(session.options())
                .contains(new ConfigOption.Toggle("fast", "Fast", null, null, true))
                .isEqualTo(state().options());
        assertThat(session.lostOptions()).isEmpty();
    }

    @Test
    void aValueThatAResumeResetsIsLostUntilItIsSetAgain() {
        openInCodeMode();
        resumeWith(LEGACY);
        assertThat(value("mode")).isEqualTo("ask");
        assertThat(lost()).containsExactly("mode=code, chosen");
        set("mode", "code", "session/set_mode");
        assertThat(lost()).isEmpty();
    }

    @Test
    void choosingAnotherValueGivesTheLostOneUp() {
        openInCodeMode();
        resumeWith(LEGACY);
        set("mode", "ask", "session/set_mode");
        assertThat(lost()).isEmpty();
    }

    @Test
    void aValueThatTheAgentKeptIsNotLostAndAChangedDefaultIsNotChosen() {
        openInCodeMode();
        resumeWith(LEGACY.with("modes", LEGACY.get("modes").with("currentModeId", "code"))
                .with("models", LEGACY.get("models").with("currentModelId", "b")));
        assertThat(lost()).containsExactly("model=a");
    }

    @Test
    void aResumeThatReportsNoOptionsLosesOnlyTheChosenValues() {
        openInCodeMode();
        resumeWith(EMPTY);
        assertThat(lost()).containsExactly("mode=code, chosen");
    }

    @Test
    void aValueThatTheAgentRefusesStaysLostAcrossResumesUntilAPromptGoesOut() {
        openInCodeMode();
        resumeWith(LEGACY);
        var set = session.setOptionAsync("mode", "code");
        agent.fail(agent.expect("session/set_mode"), -32603, "no");
        assertFails(set).isInstanceOf(AgentErrorException.class);
        resumeWith(LEGACY);
        assertThat(lost()).containsExactly("mode=code, chosen");
        prompt("go");
        assertThat(lost()).isEmpty();
    }

    @BothVersions
    void aValueThatTheAgentAcceptsButDoesNotTakeStaysLost(int version) {
        Json off =
                json("{configOptions:[{id:'fast', configId:'fast', name:'Fast', type:'boolean', currentValue:false}]}");
        connect(version, CAPABLE);
        session = newSession(off);
        set("fast", "on", "session/set_config_option");
        resumeWith(off);
        var set = session.setOptionAsync("fast", "on");
        serve("session/set_config_option", off);
        done(set);
        assertThat(lost()).containsExactly("fast=true, chosen");
    }

    @Test
    void aJournalRemembersTheValuesThatAResumeLoses() {
        openInCodeMode();
        Playback past = new Playback();
        journal("s1").forEach(past::add);
        var closed = session.closeAsync();
        serve("session/close", EMPTY);
        done(closed);
        var resumed = client.resumeSessionAsync(past, setup());
        serve("session/resume", LEGACY);
        session = done(resumed);
        assertThat(lost()).containsExactly("mode=code, chosen");
    }

    private void openInCodeMode() {
        connect(1, CAPABLE);
        session = newSession(LEGACY);
        set("mode", "code", "session/set_mode");
    }

    private void resumeWith(Json result) {
        crash();
        var restarted = client.restartAsync();
        nextConnection().initialize(CAPABLE);
        serve("session/resume", result);
        done(restarted);
    }

    private List<String> lost() {
        return session.lostOptions().stream()
                .map(each -> each.option().id() + "=" + each.value() + (each.chosen() ? ", chosen" : ""))
                .toList();
    }
}
