package dev.reins.automation.report;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats instants and durations. */
public final class TimeText {
    /** What {@link #duration(String)} reads, for a message. */
    public static final String DURATION = "a time above zero, such as 90, 1.5s, 10m or 2h";

    private TimeText() {}

    /** A positive number of seconds, or one with the unit ms, s, m or h; null for any other text. */
    public static @Nullable Duration duration(String value) {
        Matcher time = Pattern.compile("(\\d*\\.?\\d+) ?(ms|s|m|h|)")
                .matcher(value.strip().toLowerCase(Locale.ROOT));
        if (!time.matches()) {
            return null;
        }
        long unit = switch (time.group(2)) {
            case "ms" -> 1;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
        };
        BigDecimal exact = new BigDecimal(time.group(1)).multiply(BigDecimal.valueOf(unit));
        long millis = exact.setScale(0, RoundingMode.CEILING)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
        return millis == 0 ? null : Duration.ofMillis(millis);
    }

    /**
     * The time under a key, as a number of seconds or as such a text; null if there is none.
     *
     * @throws IllegalArgumentException if it is anything else
     */
    public static @Nullable Duration duration(Json object, String key) {
        Json value = object.get(key);
        Duration time = duration(value.string(value.toString()));
        if (time == null && value.hasValue()) {
            throw new IllegalArgumentException("\"" + key + "\" must be " + DURATION + ".");
        }
        return time;
    }

    /** ISO 8601 in UTC, always with milliseconds, so that the texts sort as the times do. */
    public static String iso(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        return utc.toLocalDate() + "T" + digits(utc.getHour(), 100) + ":" + digits(utc.getMinute(), 100) + ":"
                + digits(utc.getSecond(), 100) + "." + digits((int) (time.toEpochMilli() % 1000), 1000) + "Z";
    }

    private static String digits(int number, int above) {
        return Integer.toString(above + number).substring(1);
    }

    /** "1.5 s", "2 min 5 s" */
    public static String spoken(Duration time) {
        if (time.toMillisPart() != 0) {
            return time.toMillis() / 1000.0 + " s";
        }
        String seconds = time.toSecondsPart() + " s";
        return time.toMinutes() == 0
                ? seconds
                : time.toMinutes() + " min" + (time.toSecondsPart() == 0 ? "" : " " + seconds);
    }

    /** How long ago it was, in a few characters, or the date if that is over a month. */
    public static String ago(Instant time, Instant now) {
        Duration age = Duration.between(time, now);
        if (age.toMinutes() < 1) {
            return "just now";
        } else if (age.toHours() < 1) {
            return age.toMinutes() + " min ago";
        } else if (age.toDays() < 1) {
            return age.toHours() + " h ago";
        }
        return age.toDays() > 30 ? iso(time).substring(0, 10) : Words.count(age.toDays(), "day") + " ago";
    }
}
