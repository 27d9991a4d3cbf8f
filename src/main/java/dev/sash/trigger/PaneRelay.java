package dev.sash.trigger;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Carries a firing's {@link Pane} from whatever fires to the window function.
 *
 * <p>Flink tells a function nothing about why it runs, and under merging windows it shares no state with the trigger.
 * But it serializes the two together and calls the function right after the trigger, on the same thread, so an object
 * that both refer to is enough.
 */
public final class PaneRelay implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Pane pane;

    PaneRelay() {}

    public void hand(Pane next) {
        pane = next;
    }

    public Pane take() {
        Pane taken = pane;
        if (taken == null) {
            throw new IllegalStateException(
                    "This firing has no pane. Give the window and its PaneFunction" + " the same PaneTrigger object.");
        }
        pane = null;
        return taken;
    }
}
