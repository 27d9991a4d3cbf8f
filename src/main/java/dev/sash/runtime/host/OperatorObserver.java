package dev.sash.runtime.host;

import dev.sash.internal.Proxies;
import dev.sash.trace.Step;
import dev.sash.window.TimeDomain;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.StreamOperatorStateContext;
import org.apache.flink.streaming.api.operators.StreamTaskStateInitializer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** Stands between one operator and Flink's timer services, and reports what passes. It changes nothing. */
final class OperatorObserver {
    private final int operator;
    private final Supplier<Object> currentKey;
    private final HostListener listener;
    private final List<InternalTimerService<?>> services = new ArrayList<>();

    OperatorObserver(int operator, Supplier<Object> currentKey, HostListener listener) {
        this.operator = operator;
        this.currentKey = currentKey;
        this.listener = listener;
    }

    /** An operator gets its timer services from a manager, which is in the context that the initializer makes. */
    StreamTaskStateInitializer observe(StreamTaskStateInitializer initializer) {
        return Proxies.changingResult(
                StreamTaskStateInitializer.class,
                initializer,
                "streamOperatorStateContext",
                context -> Proxies.changingResult(
                        StreamOperatorStateContext.class, context, "internalTimerServiceManager", this::manager));
    }

    List<HostedTimer> pendingTimers() throws Exception {
        List<HostedTimer> timers = new ArrayList<>();
        for (InternalTimerService<?> service : services) {
            service.forEachEventTimeTimer((window, time) -> timers.add(timer(window, TimeDomain.EVENT_TIME, time)));
            service.forEachProcessingTimeTimer(
                    (window, time) -> timers.add(timer(window, TimeDomain.PROCESSING_TIME, time)));
        }
        return timers;
    }

    private Object manager(Object manager) {
        return Proxies.of(InternalTimeServiceManager.class, (proxy, method, arguments) -> {
            if (!method.getName().equals("getInternalTimerService")) {
                return Proxies.forwardingTo(manager).invoke(proxy, method, arguments);
            }
            int last = arguments.length - 1;
            arguments[last] = new Target<>((Triggerable<?, ?>) arguments[last]);
            return service(
                    (InternalTimerService<?>) Proxies.forwardingTo(manager).invoke(proxy, method, arguments));
        });
    }

    private Object service(InternalTimerService<?> service) {
        if (!services.contains(service)) {
            services.add(service);
        }
        return Proxies.of(InternalTimerService.class, (proxy, method, arguments) -> {
            reportTimer(method, arguments);
            return Proxies.forwardingTo(service).invoke(proxy, method, arguments);
        });
    }

    /** Tells the listener of a step that this operator's assigner, trigger or function took. */
    void report(Step step) {
        listener.step(operator, currentKey.get(), step);
    }

    private void reportTimer(Method method, Object[] arguments) {
        String name = method.getName();
        TimeDomain domain = name.endsWith("EventTimeTimer") ? TimeDomain.EVENT_TIME : TimeDomain.PROCESSING_TIME;
        if (name.startsWith("register")) {
            listener.timerSet(timer(arguments[0], domain, (Long) arguments[1]));
        } else if (name.startsWith("delete")) {
            listener.timerDeleted(timer(arguments[0], domain, (Long) arguments[1]));
        }
    }

    private HostedTimer timer(Object namespace, TimeDomain domain, long time) {
        return new HostedTimer(
                operator, currentKey.get(), namespace instanceof Window window ? window : null, domain, time);
    }

    private final class Target<K, N> implements Triggerable<K, N> {
        private final Triggerable<K, N> target;

        Target(Triggerable<K, N> target) {
            this.target = target;
        }

        @Override
        public void onEventTime(InternalTimer<K, N> due) throws Exception {
            listener.timerDue(timer(due.getNamespace(), TimeDomain.EVENT_TIME, due.getTimestamp()));
            StepRelay.during(OperatorObserver.this::report, () -> target.onEventTime(due));
        }

        @Override
        public void onProcessingTime(InternalTimer<K, N> due) throws Exception {
            listener.timerDue(timer(due.getNamespace(), TimeDomain.PROCESSING_TIME, due.getTimestamp()));
            StepRelay.during(OperatorObserver.this::report, () -> target.onProcessingTime(due));
        }
    }
}
