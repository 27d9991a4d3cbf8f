package dev.sash.time;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** The wall-clock readings {@code origin + k × slide + offset}, as milliseconds from 1970-01-01T00:00. */
final class Readings {
    private final Amount slide;
    private final long offsetMonths;
    private final long offsetMillis;
    private final long origin;
    private final long first;

    Readings(Amount slide, Amount offset, DayOfWeek weekStart) {
        long daysBeforeEpoch =
                slide.inWeeks() ? Math.floorMod(DayOfWeek.THURSDAY.getValue() - weekStart.getValue(), 7) : 0;
        this.slide = slide;
        this.offsetMonths = offset.months();
        this.origin = -daysBeforeEpoch * Amount.DAY;
        this.offsetMillis = origin + offset.millis();
        this.first = plusMonths(0, offsetMonths) + offsetMillis;
    }

    long origin() {
        return origin;
    }

    long at(long index) {
        return slide.months() == 0
                ? first + index * slide.millis()
                : plusMonths(0, index * slide.months() + offsetMonths) + index * slide.millis() + offsetMillis;
    }

    /** The index of the last reading at or before {@code local}. */
    long floorIndex(long local) {
        long index = Math.floorDiv(local - first, slide.averageMillis());
        if (slide.months() != 0) {
            // Months stray from their average by a few days at most, however far from 1970.
            while (at(index) > local) {
                index--;
            }
            while (at(index + 1) <= local) {
                index++;
            }
        }
        return index;
    }

    long ceilingIndex(long local) {
        return floorIndex(local - 1) + 1;
    }

    static long plusMonths(long local, long months) {
        if (months == 0) {
            return local;
        }
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(local, Amount.DAY));
        return date.plusMonths(months).toEpochDay() * Amount.DAY + Math.floorMod(local, Amount.DAY);
    }
}
