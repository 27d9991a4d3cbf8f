package dev.sash.trace;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;

final class TracedFunction<IN, OUT, KEY, W extends Window> extends ProcessWindowFunction<IN, OUT, KEY, W>
        implements ResultTypeQueryable<OUT> {
    private static final long serialVersionUID = 1L;

    private final ProcessWindowFunction<IN, OUT, KEY, W> function;
    private final StepListener listener;

    TracedFunction(ProcessWindowFunction<IN, OUT, KEY, W> function, StepListener listener) {
        this.function = function;
        this.listener = listener;
    }

    @Override
    public void process(KEY key, Context context, Iterable<IN> elements, Collector<OUT> out) throws Exception {
        List<Object> results = new ArrayList<>();
        function.process(key, context, elements, new Collector<>() {
            @Override
            public void collect(OUT result) {
                results.add(result);
                out.collect(result);
            }

            @Override
            public void close() {
                out.close();
            }
        });
        listener.on(new Step.Fired(key, context.window(), results));
    }

    @Override
    public void clear(Context context) throws Exception {
        function.clear(context);
    }

    @Override
    public void setRuntimeContext(RuntimeContext context) {
        super.setRuntimeContext(context);
        function.setRuntimeContext(context);
    }

    @Override
    public void open(OpenContext context) throws Exception {
        function.open(context);
    }

    @Override
    public void close() throws Exception {
        function.close();
    }

    /** The wrapper's own type arguments are erased, so Flink is pointed at the wrapped function's. */
    @Override
    public TypeInformation<OUT> getProducedType() {
        return TypeExtractor.getUnaryOperatorReturnType(
                function, ProcessWindowFunction.class, 0, 1, TypeExtractor.NO_INDEX, null, null, true);
    }
}
