package dev.reins.sessions.hooks;

import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.TimeText;
import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.TurnResult;
import dev.reins.sessions.Workbench;
import dev.reins.store.settings.HookSettings;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the commands of the settings what happens in one session. Nothing in the session waits for them. */
public final class CommandHooks implements Hook {
    /** Set for each command. A Reins that finds it runs no hooks, or a hook that runs Reins would start itself again. */
    public static final String INSIDE = "REINS_IN_HOOK";

    private final Session session;
    private final String agent;
    private final Supplier<@Nullable String> savedId;
    private final Workbench workbench;
    private final List<HookRunner> runners;
    private final Subscription questions;

    private CommandHooks(Session session, String agent, Supplier<@Nullable String> savedId, Workbench workbench) {
        this.session = session;
        this.agent = agent;
        this.savedId = savedId;
        this.workbench = workbench;
        this.runners = workbench.settings().hooks().stream()
                .map(hook -> new HookRunner(hook, session.setup().cwd(), workbench))
                .toList();
        this.questions = session.on(Event.QuestionAsked.class, this::asked);
    }

    /**
     * Begins with the next turn. Call it after the snapshots' hook is added, so that a command finds the turn's changes
     * recorded. {@code savedId} is asked just before each command.
     */
    public static CommandHooks follow(
            Session session, String agent, Supplier<@Nullable String> savedId, Workbench workbench) {
        CommandHooks hooks = new CommandHooks(session, agent, savedId, workbench);
        session.addHook(hooks);
        return hooks;
    }

    private void asked(Event.QuestionAsked asked) {
        tell(HookSettings.NEEDS_USER, session.turnNumber(), Json.object("question", ModelJson.of(asked.question())));
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        // A turn's questions come before its end.
        questions.flush();
        tell(HookSettings.TURN_ENDED, turn, ModelJson.of(result));
    }

    private void tell(String type, int turn, Json details) {
        String time = TimeText.iso(workbench.clock().instant());
        for (HookRunner runner : runners) {
            runner.offer(type, () -> {
                Json event = Json.object("type", type, "time", time, "session", Json.of(savedId.get()))
                        .with("agent", agent)
                        .with("cwd", session.setup().cwd().toString())
                        .with("title", Json.of(session.state().title()))
                        .with("turn", turn);
                for (var detail : details.fields().entrySet()) {
                    event = event.with(detail.getKey(), detail.getValue());
                }
                return workbench.masker().json(event);
            });
        }
    }

    /** Gives each command its time limit, from a moment on {@link System#nanoTime}, to start on the events that wait. */
    public void finish(long since) {
        runners.forEach(runner -> runner.finish(since));
    }
}
