package dev.reins.terminal.inspector;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import dev.reins.diagnostics.probe.AgentProbe;
import dev.reins.diagnostics.probe.ProbeCommands;
import dev.reins.diagnostics.probe.ProbeStatus;
import dev.reins.diagnostics.probe.WaitingRequest;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.terminal.composer.Composer;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.EventLoop;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inspector's controls for a live connection: the input box, and above it the request that waits for an answer. */
final class ProbeControls {
    /** A request that has just come to the front takes no key yet: that key was meant for something else. */
    private static final Duration ARMING = Duration.ofMillis(250);

    private static final Duration TICK = Duration.ofSeconds(1);
    private static final int MAX_DRAFT_CHARS = 1 << 20;

    private final AgentProbe probe;
    private final EventLoop loop;
    private final Masker masker;
    private final Clock clock;
    private final Runnable onRequest;
    private final Composer composer = new Composer(List.of());

    /** The request that is on the screen, which is the one that a key answers. */
    private @Nullable WaitingRequest shown;

    private boolean armed;
    private boolean nextIsExpected;

    ProbeControls(AgentProbe probe, EventLoop loop, Masker masker, Clock clock, Runnable onRequest) {
        this.probe = probe;
        this.loop = loop;
        this.masker = masker;
        this.clock = clock;
        this.onRequest = onRequest;
    }

    String text() {
        return composer.editor().text();
    }

    boolean isSearching() {
        return composer.isSearching();
    }

    void clear() {
        composer.editor().set("");
    }

    void type(Input input) {
        composer.press(
                input.is("ctrl+p") ? new Input.Key("alt+up") : input.is("ctrl+n") ? new Input.Key("alt+down") : input);
    }

    /** What cannot be sent stays in the box. */
    void submit() {
        ProbeCommands.carryOut(text(), probe);
        composer.submit();
    }

    void cancel() {
        probe.connection().cancel();
    }

    /** Whether the input was a digit that is meant for the waiting request. */
    boolean choose(Input input) {
        WaitingRequest request = shown;
        boolean isDigit = input instanceof Input.Chars && input.text().matches("[1-9]");
        if (request == null || !text().isEmpty() || isSearching() || !isDigit) {
            return false;
        }
        int index = Integer.parseInt(input.text()) - 1;
        if (!armed || index >= (request.isPermission() ? request.options().size() : 1)) {
            return false;
        } else if (request.isPermission()) {
            answer(() -> probe.connection().choose(request, request.options().get(index)));
        } else {
            draftReply(request.id());
        }
        return true;
    }

    void refuse() {
        WaitingRequest request = shown;
        if (request != null && armed) {
            answer(() -> probe.connection().refuse(request));
        }
    }

    private void answer(Runnable send) {
        nextIsExpected = probe.status().waiting() > 1;
        send.run();
    }

    /** Puts in the box a reply to the agent's request, or else the client's frame again. */
    void edit(RecordedFrame frame) {
        if (frame.from() == RecordedFrame.FrameSender.AGENT && frame.kind() == RecordKind.REQUEST) {
            draftReply(Json.parseOrAbsent(frame.id()));
        } else if (frame.from() != RecordedFrame.FrameSender.CLIENT) {
            throw new UsageException("Only the client's frames can be sent again, and the agent's requests answered.");
        } else if (frame.text().length() > MAX_DRAFT_CHARS) {
            throw new UsageException("The frame is too large to edit.");
        } else if (frame.kind() == RecordKind.REQUEST || frame.kind() == RecordKind.NOTIFICATION) {
            Json params = frame.json().get("params");
            String verb = frame.kind() == RecordKind.REQUEST ? "/call " : "/notify ";
            composer.editor().set(verb + frame.method() + (params.isAbsent() ? "" : " " + params));
        } else {
            composer.editor().set((frame.kind() == RecordKind.NOISE ? "/raw " : "") + frame.text());
        }
    }

    /** The caret is left inside the result. */
    private void draftReply(Json id) {
        String reply = JsonRpc.result(id, Json.object()).toString();
        composer.editor().set(reply);
        composer.editor().replace(reply.length() - 2, reply.length() - 2, "");
    }

    ProbeStatus status() {
        return probe.status();
    }

    /** How the connection stands. The clock runs only while a time is on the screen. */
    Line state() {
        ProbeStatus status = probe.status();
        if (status.phase() == ProbeStatus.ProbePhase.ENDED) {
            return Line.of("✗ ended", Style.BAD);
        } else if (status.waiting() > 0) {
            return Line.of("? waits for you", Style.WARNING);
        } else if (!status.isBusy()) {
            return Line.of("● ", Style.GOOD).plus("idle");
        }
        loop.tick(TICK);
        long seconds = Duration.between(status.since(), clock.instant()).toSeconds();
        return Line.of("● ", Style.ACCENT)
                .plus(status.awaited().isEmpty() ? "connecting" : InspectorText.visible(status.awaited()))
                .plus(seconds > 0 ? " " + seconds + " s" : "", Style.MUTED);
    }

    /** The waiting request and the box, in at most so many rows. */
    View view(int width, int height, boolean focused) {
        ProbeStatus status = probe.status();
        showRequest(status.front());
        List<Line> above = new ArrayList<>();
        ProbeStatus.ProbeFailure failure = status.failure();
        if (shown != null) {
            RequestPanel panel = new RequestPanel(shown, masker, width);
            above.addAll(panel.rows(height - 1, status.waiting() - 1, panel.legend(armed, text().isEmpty(), focused)));
        } else if (failure != null) {
            List<Line> rows = Line.of(InspectorText.visible(masker.text(failure.message())))
                    .wrap(width, Line.of(" ✗ ", Style.BAD), Line.of("   "));
            above.add(InspectorText.rule(width));
            above.addAll(rows.subList(0, Math.clamp(height - 3, 0, rows.size())));
        }
        if (above.size() + 1 < height) {
            above.add(InspectorText.rule(width));
        }
        View box = text().isEmpty() && !isSearching()
                ? new View(List.of(Line.of(placeholder(status), Style.MUTED)), 0, 0)
                : composer.view(Math.max(1, width - 3), Math.max(1, height - above.size()));
        box = box.indented(Line.of(" › ", focused ? Style.ACCENT.withBold() : Style.MUTED), Line.of("   "));
        return (focused ? box : View.of(box.rows())).between(above, List.of());
    }

    private static String placeholder(ProbeStatus status) {
        boolean ended = status.phase() == ProbeStatus.ProbePhase.ENDED;
        return ended ? "/restart connects again" : "Type a prompt, a {frame} or /call METHOD {params}";
    }

    private void showRequest(@Nullable WaitingRequest front) {
        if (front != null && !front.equals(shown)) {
            armed = nextIsExpected;
            loop.after(ARMING, () -> armed |= front.equals(shown));
            onRequest.run();
        }
        nextIsExpected = false;
        shown = front;
    }
}
