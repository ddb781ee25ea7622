package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.check.UpdateCollector.UpdatePart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the requirements on the session methods that an agent advertises. */
record SessionChecks(AgentUnderTest agent, CheckFindings findings) {
    private static final String NOT_ADVERTISED = "not advertised";

    private static final int MAX_PAGES = 20;

    /** Sets an option and the mode to the values that they have, since an agent may keep them beyond the session. */
    void options(String sessionId, Json opened) {
        List<Json> options = opened.get("configOptions").items();
        Stream<Json> selects =
                options.stream().filter(each -> each.get("currentValue").isString());
        Json option = selects.findFirst().orElse(null);
        if (option != null) {
            Json params = Json.object("sessionId", sessionId, "configId", idOf(option))
                    .with("type", agent.v2() ? "id" : null)
                    .with("value", option.get("currentValue"));
            CheckCall call = agent.call(AcpMethods.SET_CONFIG_OPTION, params);
            List<Json> missing =
                    new ArrayList<>(options.stream().map(this::idOf).toList());
            for (Json answered : call.result().get("configOptions").items()) {
                missing.removeIf(idOf(answered)::equals);
            }
            String complaint = missing.isEmpty() ? null : "the answer lacks " + quote(missing);
            findings.judge(Requirement.OPTIONS_SET, call.failureOr(complaint));
        }
        Json mode = opened.at("modes", "currentModeId");
        if (mode.isString() && !agent.v2()) {
            CheckCall call = agent.call(AcpMethods.SET_MODE, Json.object("sessionId", sessionId, "modeId", mode));
            findings.judge(Requirement.MODE_SET, call.failure());
        }
        findings.skip(NOT_ADVERTISED, Requirement.OPTIONS_SET, Requirement.MODE_SET);
    }

    private Json idOf(Json option) {
        return option.get(agent.v2() ? "configId" : "id");
    }

    void list(String sessionId, @Nullable Path emptyFolder) {
        Requirement[] further = {Requirement.LIST_COMPLETE, Requirement.LIST_EMPTY, Requirement.LIST_CURSOR};
        if (!offers("list", Requirement.LIST_ANSWER)) {
            findings.skip(NOT_ADVERTISED, further);
            return;
        }
        CheckCall all = agent.call(AcpMethods.SESSION_LIST, Json.object());
        String noSessions = "the answer has no sessions";
        boolean listed = all.result().get("sessions").isArray();
        if (!findings.judge(Requirement.LIST_ANSWER, all.failureOr(listed ? null : noSessions))) {
            findings.skip("it did not list", further);
            return;
        }
        findings.judge(
                Requirement.LIST_COMPLETE, isListed(sessionId) ? null : "the list for its folder lacks the session");
        CheckCall lost = agent.call(AcpMethods.SESSION_LIST, Json.object("cursor", "not a cursor"));
        findings.judge(Requirement.LIST_CURSOR, lost.error().hasValue() ? null : "no error came");
        if (emptyFolder == null) {
            // A hub puts its own workspace in the place of a folder that it does not have.
            findings.skip("the workspace is remote", Requirement.LIST_EMPTY);
            return;
        }
        CheckCall none = agent.call(AcpMethods.SESSION_LIST, Json.object("cwd", emptyFolder.toString()));
        Json sessions = none.result().get("sessions");
        String complaint = sessions.isArray() ? "it listed " + sessions.items().size() : noSessions;
        findings.judge(Requirement.LIST_EMPTY, none.failureOr(sessions.equals(Json.array()) ? null : complaint));
    }

    private boolean isListed(String sessionId) {
        Json params = Json.object("cwd", agent.workspace().toString());
        for (int i = 0; i < MAX_PAGES; i++) {
            Json page = agent.call(AcpMethods.SESSION_LIST, params).result();
            if (page.get("sessions").items().stream()
                    .anyMatch(each -> sessionId.equals(each.get("sessionId").string()))) {
                return true;
            } else if (!page.get("nextCursor").isString()) {
                break;
            }
            params = params.with("cursor", page.get("nextCursor"));
        }
        return false;
    }

    /** The id of the fork, if one was made. */
    @Nullable
    String fork(String sessionId) {
        if (!offers("fork", Requirement.FORK_ANSWER)) {
            return null;
        }
        CheckCall call = agent.call(AcpMethods.SESSION_FORK, agent.opening(sessionId));
        String id = call.result().get("sessionId").string(sessionId);
        String complaint = call.failureOr(id.equals(sessionId) ? "the answer has no new id" : null);
        return findings.judge(Requirement.FORK_ANSWER, complaint) ? id : null;
    }

    void close(String sessionId) {
        if (offers("close", Requirement.CLOSE_ANSWER)) {
            findings.judge(Requirement.CLOSE_ANSWER, agent.about(AcpMethods.SESSION_CLOSE, sessionId));
        }
    }

    /** Gives the complaint and does not record it, since an agent may load only what another process has stored. */
    @Nullable
    String load(String sessionId, String answer) {
        UpdateCollector replay = agent.connection().follow(sessionId);
        Json params = agent.opening(sessionId);
        CheckCall call = agent.v2()
                ? agent.call(AcpMethods.SESSION_RESUME, params.with("replayFrom", Json.object("type", "start")))
                : agent.call(AcpMethods.SESSION_LOAD, params);
        if (call.failure() != null) {
            return call.failure();
        }
        boolean marked = replay.first(UpdatePart.REPLAY_COMPLETE) < call.repliedAt;
        findings.judge(Requirement.LOAD_MARKER, marked ? null : "it did not come before the answer");
        if (replay.first(UpdatePart.USER) > call.repliedAt
                || !replay.text(UpdatePart.USER).contains(TurnChecks.SHORT)) {
            return "the first prompt was not replayed before the answer";
        }
        boolean replayed = answer.isBlank() || replay.first(UpdatePart.ANSWER) < call.repliedAt;
        return replayed ? null : "the agent's messages were not replayed before the answer";
    }

    /** As {@link #load}, for a failure of the call. A replay is recorded at once. */
    @Nullable
    String resume(String sessionId, String answer) {
        UpdateCollector replay = agent.connection().follow(sessionId);
        CheckCall call = agent.call(AcpMethods.SESSION_RESUME, agent.opening(sessionId));
        // Agents also greet or warn at this point, so only text that is known to be old counts.
        boolean old = !answer.isBlank() && replay.text(UpdatePart.ANSWER).startsWith(answer);
        boolean answerReplayed = old && replay.first(UpdatePart.ANSWER) < call.repliedAt;
        if (replay.first(UpdatePart.USER) < call.repliedAt || answerReplayed) {
            findings.judge(Requirement.RESUME_QUIET, "it replayed the conversation");
        }
        return call.failure();
    }

    /** Whether it was deleted. */
    boolean delete(String sessionId) {
        if (!offers("delete", Requirement.DELETE_ANSWER, Requirement.DELETE_UNLISTED, Requirement.DELETE_AGAIN)) {
            return false;
        }
        // What becomes of a session that is deleted while it is open is left to the agent.
        if (agent.offers("close")) {
            agent.about(AcpMethods.SESSION_CLOSE, sessionId);
        }
        if (!findings.judge(Requirement.DELETE_ANSWER, agent.about(AcpMethods.SESSION_DELETE, sessionId))) {
            findings.skip("it did not delete", Requirement.DELETE_UNLISTED, Requirement.DELETE_AGAIN);
            return false;
        } else if (offers("list", Requirement.DELETE_UNLISTED)) {
            findings.judge(Requirement.DELETE_UNLISTED, isListed(sessionId) ? "it is still in the list" : null);
        }
        findings.judge(Requirement.DELETE_AGAIN, agent.about(AcpMethods.SESSION_DELETE, sessionId));
        return true;
    }

    /** Skips the requirements unless the method is advertised. */
    boolean offers(String name, Requirement... requirements) {
        if (!agent.offers(name)) {
            findings.skip(NOT_ADVERTISED, requirements);
        }
        return agent.offers(name);
    }
}
