package dev.reins.diagnostics.frames;

import dev.reins.automation.report.TimeText;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a connection or a session, with its kind, method and summary. Every text in it comes from outside and may hold control codes.
 *
 * @param number its place among the records, from 1
 * @param time null if the recording has no times
 * @param method a response has its request's, and a local event its type; empty if there is none
 * @param update the kind of a {@code session/update}, or of a local update; else empty
 * @param id as JSON, so a string has its quotes; empty if there is none
 * @param session the agent's id for the session that the frame or its request names; else empty
 * @param request the number of the request that a response answers, or that a room says is resolved; else 0
 * @param latency from that request to this response
 * @param summary one short line, without the method and the update's kind
 * @param forgiven what the client had to overlook in it
 * @param text the whole record, as it crossed the wire
 */
public record RecordedFrame(
        int number,
        @Nullable Instant time,
        FrameSender from,
        RecordKind kind,
        String method,
        String update,
        String id,
        String session,
        int request,
        @Nullable Duration latency,
        String summary,
        List<String> forgiven,
        String text) {

    /** Who wrote it. */
    public enum FrameSender {
        CLIENT,
        AGENT,
        /** It never crossed the wire. */
        REINS;

        static FrameSender of(Traffic.Source source) {
            return switch (source) {
                case CLIENT -> CLIENT;
                case AGENT, NOISE, STDERR -> AGENT;
                case REINS -> REINS;
            };
        }
    }

    /** What it is. */
    public enum RecordKind {
        REQUEST,
        NOTIFICATION,
        RESPONSE,
        /** A response with an error. */
        ERROR,
        /** A line that is no message. */
        NOISE,
        STDERR,
        /** Something that happened in Reins. */
        EVENT
    }

    /** The kind of update, or else the method. */
    public String subject() {
        return update.isEmpty() ? method : update;
    }

    /** Whether it is an error or noise, was forgiven, or answers no request. */
    public boolean isProblem() {
        boolean unasked = kind == RecordKind.RESPONSE && request == 0;
        return kind == RecordKind.ERROR || kind == RecordKind.NOISE || !forgiven.isEmpty() || unasked;
    }

    /** The text as JSON, or absent if it is none. It is parsed at each call, since a tree is many times the size. */
    public Json json() {
        return kind == RecordKind.STDERR ? Json.ABSENT : Json.parseOrAbsent(text);
    }

    /** The description as an object, without the text. */
    public Json description() {
        return Json.object("number", number, "time", time == null ? null : TimeText.iso(time))
                .with("from", Words.of(from))
                .with("kind", Words.of(kind))
                .with("method", method.isEmpty() ? null : method)
                .with("update", update.isEmpty() ? null : update)
                .with("id", Json.parseOrAbsent(id))
                .with("session_id", session.isEmpty() ? null : session)
                .with("request", request == 0 ? null : request)
                .with("latency_ms", latency == null ? null : latency.toMillis())
                .with("summary", summary)
                .with("forgiven", forgiven.isEmpty() ? null : forgiven);
    }
}
