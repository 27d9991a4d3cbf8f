package dev.sash.app.teach.trace;

import dev.sash.window.TimeDomain;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The steps that happen inside Flink's window operator, out of sight of any wrapper. */
interface OperatorListener {
    /** What follows concerns this key. */
    void keyed(String key);

    void joined(TimeWindow window);

    /** The window has expired, so the event is not added to it. */
    void missed(TimeWindow window);

    /** The event missed all its windows. */
    void dropped();

    void cleanUpTimer(TimeWindow window, long time, boolean set);

    void timerDue(TimeWindow window, TimeDomain domain, long time);
}
