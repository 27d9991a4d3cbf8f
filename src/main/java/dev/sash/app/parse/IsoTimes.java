package dev.sash.app.parse;

import static dev.sash.app.model.Decoded.NO_TIME;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** A short cut for the usual spelling, {@code 2024-03-15T09:30:00.123Z}. It leaves all else to {@link SpelledTimes}. */
final class IsoTimes {
    private static final int DATE_LENGTH = "2024-03-15".length();
    private static final int MINUTES_LENGTH = "2024-03-15T09:30".length();
    private static final int SECONDS_LENGTH = "2024-03-15T09:30:00".length();
    private static final int NOT_DIGITS = -100_000;

    private final WallClock wallClock;
    private int lastDate = -1;
    private long lastEpochDay;

    IsoTimes(WallClock wallClock) {
        this.wallClock = wallClock;
    }

    /** Epoch milliseconds, or {@code NO_TIME} for any other text. */
    long read(char[] c, int length) {
        if (length < DATE_LENGTH || c[4] != '-' || c[7] != '-' || !readDate(c)) {
            return NO_TIME;
        }
        if (length == DATE_LENGTH) {
            return wallClock.toEpochMilli(lastEpochDay, 0);
        }
        if (length < MINUTES_LENGTH || (c[10] != 'T' && c[10] != ' ') || c[13] != ':') {
            return NO_TIME;
        }
        boolean withSeconds = length >= SECONDS_LENGTH && c[16] == ':';
        int hour = pair(c, 11);
        int minute = pair(c, 14);
        int second = withSeconds ? pair(c, 17) : 0;
        if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return NO_TIME;
        }
        int milliOfDay = ((hour * 60 + minute) * 60 + second) * 1000;
        return withSeconds ? withFraction(c, length, milliOfDay) : withZone(c, MINUTES_LENGTH, length, milliOfDay);
    }

    private boolean readDate(char[] c) {
        int year = pair(c, 0) * 100 + pair(c, 2);
        int month = pair(c, 5);
        int day = pair(c, 8);
        if (year < Limits.FIRST_YEAR || month < 1 || month > 12 || day < 1) {
            return false;
        }
        int date = (year * 100 + month) * 100 + day;
        if (date != lastDate) {
            if (day > Month.of(month).length(Year.isLeap(year))) {
                return false;
            }
            lastEpochDay = LocalDate.of(year, month, day).toEpochDay();
            lastDate = date;
        }
        return true;
    }

    private long withFraction(char[] c, int length, int wholeSeconds) {
        int at = SECONDS_LENGTH;
        int millis = wholeSeconds;
        if (at + 1 < length && c[at] == '.' && isDigit(c[at + 1])) {
            int weight = 100;
            for (at++; at < length && isDigit(c[at]); at++) {
                millis += weight * (c[at] - '0');
                weight /= 10;
            }
        }
        return withZone(c, at, length, millis);
    }

    private long withZone(char[] c, int at, int length, int milliOfDay) {
        if (at == length) {
            return wallClock.toEpochMilli(lastEpochDay, milliOfDay);
        }
        long asUtc = lastEpochDay * WallClock.DAY + milliOfDay;
        if (at + 1 == length && c[at] == 'Z') {
            return asUtc;
        }
        if (at + "+01:00".length() != length || (c[at] != '+' && c[at] != '-') || c[at + 3] != ':') {
            return NO_TIME;
        }
        int hours = pair(c, at + 1);
        int minutes = pair(c, at + 4);
        if ((hours | minutes) < 0 || hours > 17 || minutes > 59) {
            return NO_TIME;
        }
        return asUtc - (c[at] == '+' ? 60_000L : -60_000L) * (hours * 60 + minutes);
    }

    private static int pair(char[] c, int at) {
        return isDigit(c[at]) && isDigit(c[at + 1]) ? (c[at] - '0') * 10 + (c[at + 1] - '0') : NOT_DIGITS;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
