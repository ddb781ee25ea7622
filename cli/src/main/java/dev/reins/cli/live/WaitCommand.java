package dev.reins.cli.live;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.automation.report.StopReasonText;
import dev.reins.automation.report.TimeText;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.LiveText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.outcome.WorkResult;
import dev.reins.store.history.SavedSession;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.outcome.WorkFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** {@code reins wait}. It reads the list of live sessions and the history, so it counts as no window and works with any owner. */
public final class WaitCommand implements Subcommand {
    static final Duration POLL = Duration.ofMillis(100);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "wait",
                "ID... [FLAGS]",
                "Wait until sessions have done their work",
                """
                A session that has a question is waited for. The exit code is the one that `reins run` would
                give, for the first session named that did not end well.
                """,
                Set.of(Flag.TIMEOUT, Flag.JSON));
    }

    @Override
    public String help(Flag flag) {
        return flag == Flag.TIMEOUT ? "Stop waiting after this long, with exit code 4; the work goes on" : flag.help();
    }

    @Override
    public int run(Invocation call) {
        List<SessionTarget> targets = SessionTarget.words(call, this, Integer.MAX_VALUE).stream()
                .map(typed -> SessionTarget.find(call, typed))
                .toList();
        Duration timeout = requireNonNullElse(call.arguments().duration(Flag.TIMEOUT), Threads.FOREVER);
        long deadline = System.nanoTime() + timeout.toNanos();
        List<SessionTarget> latest = new ArrayList<>(targets);
        Map<Integer, WorkResult> results = new HashMap<>();
        Map<Integer, String> asked = new HashMap<>();
        while (true) {
            for (int i = 0; i < targets.size(); i++) {
                if (!results.containsKey(i)) {
                    SessionTarget now = latest.get(i).again(call);
                    latest.set(i, now.exists() ? now : latest.get(i));
                    if (!now.isAtWork(call)) {
                        results.put(i, resultOf(call, now));
                    } else if (now.live() != null) {
                        tellOfQuestion(call, now.live(), asked, i);
                    }
                }
            }
            if (results.size() == targets.size() || deadline - System.nanoTime() <= 0) {
                break;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        WorkFailure late =
                new WorkFailure(ExitCode.TIMEOUT, "It is still at work after " + TimeText.spoken(timeout) + ".");
        List<WorkResult> all = IntStream.range(0, targets.size())
                .mapToObj(i -> results.getOrDefault(i, WorkResult.of(late)))
                .toList();
        print(call, latest, all);
        return all.stream()
                .mapToInt(WorkResult::exitCode)
                .filter(code -> code != ExitCode.OK)
                .findFirst()
                .orElse(ExitCode.OK);
    }

    private static void tellOfQuestion(Invocation call, LiveEntry live, Map<Integer, String> asked, int index) {
        String question = live.state() == LiveEntry.LiveState.WAITING ? LiveText.doing(live) : "";
        if (!question.equals(asked.put(index, question)) && !question.isEmpty()) {
            call.console().waiting(live.label() + " waits for your answer: " + SafeText.label(question, 200));
        }
    }

    private static WorkResult resultOf(Invocation call, SessionTarget target) {
        LiveEntry live = target.live();
        SavedSession saved = target.saved();
        if (saved == null) {
            return WorkResult.of(live != null ? live.failure() : WorkResult.failed("It has ended, and was not saved."));
        }
        WorkResult stored = WorkResult.of(saved, call.history());
        return live != null && live.failure() != null
                ? new WorkResult(stored.turn(), live.failure(), stored.held())
                : stored;
    }

    private static String signInAdvice(SessionTarget target, WorkFailure failure) {
        SavedSession saved = target.saved();
        return saved == null || failure.exitCode() != ExitCode.SIGN_IN
                ? ""
                : "\nSign in with `reins login " + saved.header().agent().commandLine() + "`, or after `reins attach "
                        + target.label() + "`.";
    }

    private static void print(Invocation call, List<SessionTarget> targets, List<WorkResult> results) {
        Console console = call.console();
        List<Json> rows = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            TurnResult turn = results.get(i).turn();
            WorkFailure failure = results.get(i).failure();
            rows.add(targets.get(i)
                    .toJson()
                    .with(
                            "stop_reason",
                            Json.of(turn == null ? null : turn.stopReason().value()))
                    .with("text", Json.of(turn == null ? null : turn.text()))
                    .with("usage", ModelJson.of(turn == null ? null : turn.usage()))
                    .with("declined", ModelJson.of(turn == null ? List.of() : turn.declined()))
                    .with("error", Json.of(failure == null ? null : failure.reason()))
                    .with("exit_code", results.get(i).exitCode()));
            if (failure != null) {
                console.error(targets.get(i).label() + ": " + failure.reason() + signInAdvice(targets.get(i), failure));
            } else if (turn != null && turn.empty()) {
                console.warning(targets.get(i).label() + ": " + StopReasonText.EMPTY);
            } else if (!call.has(Flag.JSON)) {
                console.success(targets.get(i).label() + " is done.");
            }
            if (results.get(i).held() > 0) {
                console.warning(targets.get(i).label() + " holds "
                        + Words.count(results.get(i).held(), "prompt")
                        + " from before a stop or a failure. `/queue` in `reins attach` sends or removes them.");
            }
        }
        if (call.has(Flag.JSON)) {
            console.data(Json.of(rows));
        }
    }
}
