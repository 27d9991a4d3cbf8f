package dev.sash.function;

import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.Collector;

/**
 * One place in a window's ranking.
 *
 * @param rank from 1
 * @param result its timing and revision are the ranking's. If it is withdrawn, the ranking has become too short for
 *     this rank, and its key is the last that held it
 */
public record Ranked<K, V>(int rank, WindowResult<K, V> result) {
    static <K, V> TypeInformation<Ranked<K, V>> type(TypeInformation<WindowResult<K, V>> result) {
        return RecordTypes.of(Ranked.class, Map.of("rank", Types.INT, "result", result));
    }

    static <K, V> void number(List<WindowResult<K, V>> bestFirst, Collector<Ranked<K, V>> out) {
        for (int i = 0; i < bestFirst.size(); i++) {
            out.collect(new Ranked<>(i + 1, bestFirst.get(i)));
        }
    }
}
