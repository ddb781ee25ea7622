package dev.reins.workbench.report;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Points in time as text. */
public final class Times {
    private Times() {}

    /** ISO 8601 in UTC, always with milliseconds, so that the texts sort as the times do. */
    public static String iso(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        return utc.toLocalDate() + "T" + digits(utc.getHour(), 100) + ":" + digits(utc.getMinute(), 100) + ":"
                + digits(utc.getSecond(), 100) + "." + digits((int) (time.toEpochMilli() % 1000), 1000) + "Z";
    }

    private static String digits(int number, int above) {
        return Integer.toString(above + number).substring(1);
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
        return age.toDays() > 30
                ? iso(time).substring(0, 10)
                : age.toDays() + (age.toDays() == 1 ? " day ago" : " days ago");
    }
}
