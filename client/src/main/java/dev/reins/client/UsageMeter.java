package dev.reins.client;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.TokenUsage;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.UsageTotal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a session's records what each one adds to its cost and its tokens. One thread uses it at a time.
 *
 * <p>An agent reports the tokens of each turn, but its cost as a running count. A count that is lower than the last has begun
 * again from zero, as after a restart of some agents. So has that of a new session or a fork.
 */
public final class UsageMeter {
    private double count;
    private String currency;
    private String agentName;
    /** The session that was last prompted on this connection. A subagent's reports are no part of its count. */
    private String sessionId;

    /** A session is being opened again, so a report only says where the count stands. */
    private boolean reopening;

    /** Goes on from what {@link #toJson} gave, or starts afresh from any other value. */
    public UsageMeter(Json saved) {
        count = requireNonNullElse(saved.get("count").number(), 0.0);
        currency = saved.get("currency").string("");
        agentName = saved.get("agent").string("");
        reopening = saved.get("reopening").isTrue();
        sessionId = saved.get("session").string("");
    }

    /** Its state, from which another meter can go on. */
    public Json toJson() {
        return Json.object("count", count, "currency", currency, "agent", agentName, "session", sessionId)
                .with("reopening", reopening);
    }

    /** Takes the next record, and gives what it adds; null if it reports nothing. */
    public @Nullable UsageTotal add(Traffic record) {
        Json frame = record.json();
        Json params = frame.get("params");
        if (record.source() == Traffic.Source.CLIENT) {
            onRequest(frame.get("method").string(""), params);
            return null;
        }
        Json update = params.get("update");
        Json result = frame.get("result");
        if (result.get("protocolVersion").hasValue()) {
            agentName = result.at("agentInfo", "name")
                    .string(result.at("info", "name").string(""));
        } else if (result.get("stopReason").hasValue()) {
            return tokens(result);
        }
        String kind = update.get("sessionUpdate").string("");
        boolean reports = kind.equals("usage_update") || kind.equals("state_update");
        if (!reports
                || !(sessionId.isEmpty()
                        || sessionId.equals(params.get("sessionId").string()))) {
            return null;
        }
        reopening &= !"running".equals(update.get("state").string());
        UsageTotal added = kind.equals("usage_update") ? cost(update.get("cost")) : tokens(update);
        return reopening ? null : added;
    }

    private void onRequest(String method, Json params) {
        switch (method) {
            case AcpMethods.INITIALIZE -> sessionId = "";
            case AcpMethods.SESSION_PROMPT -> {
                sessionId = params.get("sessionId").string("");
                reopening = false;
            }
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> reopening = true;
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_FORK -> {
                sessionId = "";
                reopening = method.equals(AcpMethods.SESSION_FORK);
                count = method.equals(AcpMethods.SESSION_FORK) && Quirks.forkKeepsCost(agentName) ? count : 0;
            }
            default -> {}
        }
    }

    private static @Nullable UsageTotal tokens(Json turnEnd) {
        TokenUsage tokens = ValueReaders.tokenUsage(FieldReader.SILENT, turnEnd.get("usage"));
        return tokens == null ? null : new UsageTotal(Map.of(), tokens);
    }

    private @Nullable UsageTotal cost(Json cost) {
        Double amount = cost.get("amount").number();
        if (amount == null || !Double.isFinite(amount) || amount < 0) {
            return null;
        }
        String code = cost.get("currency").string("");
        double added = code.equals(currency) && amount >= count ? amount - count : amount;
        count = amount;
        currency = code;
        return new UsageTotal(Map.of(code, added), null);
    }
}
