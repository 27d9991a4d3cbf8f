package dev.sash.function;

import dev.sash.internal.ExecutionMode;
import dev.sash.internal.WindowLife;
import dev.sash.time.Amount;
import dev.sash.trigger.Pane.Timing;
import java.io.Serializable;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/**
 * The best keys of each event-time window. It ranks in two stages, so no subtask sees every key. Keys compete if their windows have the same start, end and size, whatever their zones. Immutable.
 *
 * <pre>{@code
 * var hot = Ranking.<String, Long>top(3, (a, b) -> a.requireValue().equals(b.requireValue())
 *                 ? a.key().compareTo(b.key())
 *                 : b.requireValue().compareTo(a.requireValue()))
 *         .applyTo(counts, "hot-pages");
 * }</pre>
 */
@PublicEvolving
public final class Ranking<K, V> implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Saved state is divided this way, so it must not change. */
    private static final int SHARDS = 32;

    final TopN<WindowResult<K, V>> best;
    final long earlyMillis;
    final WindowLife life;

    private final @Nullable KeySelector<K, String> per;

    private Ranking(
            TopN<WindowResult<K, V>> best, @Nullable KeySelector<K, String> per, long earlyMillis, WindowLife life) {
        this.best = best;
        this.per = per;
        this.earlyMillis = earlyMillis;
        this.life = life;
    }

    /** The order should break ties by key, or else the parallelism decides them. */
    public static <K, V> Ranking<K, V> top(int n, TopN.Order<WindowResult<K, V>> bestFirst) {
        return new Ranking<>(new TopN<>(n, bestFirst), null, 0, WindowLife.NO_LATENESS);
    }

    /**
     * Ranks as SQL's {@code RANK} does: results that tie share a rank, the ranks after them are skipped, and all results
     * with a rank up to n are given. A key that drops out of a revised ranking is withdrawn, rather than a rank.
     *
     * @param rankOrder the order of {@link #top} without its tie-breaker
     */
    public Ranking<K, V> withTies(TopN.Order<WindowResult<K, V>> rankOrder) {
        return new Ranking<>(best.withTies(rankOrder), per, earlyMillis, life);
    }

    /** A ranking for each group of keys. */
    public Ranking<K, V> per(KeySelector<K, String> group) {
        return new Ranking<>(best, group, earlyMillis, life);
    }

    /** For windows with early results: a whole new ranking per wall-clock interval in which it changed. */
    public Ranking<K, V> earlyByClock(TemporalAmount interval) {
        return new Ranking<>(best, per, ArgumentChecks.millis("early", interval), life);
    }

    /**
     * Each late result that changes a ranking gives a whole new one. This call is only needed after Flink's own window
     * operator, and must then give the windows' own lateness; a result that comes later fails the job. After
     * {@code Sash.window} the lateness is known.
     */
    public Ranking<K, V> allowedLateness(TemporalAmount lateness) {
        return new Ranking<>(best, per, earlyMillis, WindowLife.withLateness(lateness));
    }

    /**
     * Sessions with early or late results must withdraw a merged session before its own window is over, so they need
     * a trigger that fires on every record.
     *
     * @param uid names the operators and their saved state
     */
    public DataStream<Ranked<K, V>> applyTo(DataStream<WindowResult<K, V>> results, String uid) {
        ResultLateness lateness = ResultLateness.of(results, life);
        if (earlyMillis == 0 && !lateness.life().allowsLateEvents()) {
            return FinalRanking.of(this, results, uid);
        }
        if (ExecutionMode.isBatch(results)) {
            // Nothing is late in BATCH mode, and its sort does not keep a window's revisions in order.
            return FinalRanking.of(
                    this, results.filter(result -> result.timing() == Timing.ON_TIME && !result.isWithdrawn()), uid);
        }
        Ranking<K, V> revised = new Ranking<>(best, per, earlyMillis, lateness.life());
        TypeInformation<WindowResult<K, V>> type = results.getType();
        return new BeforeShuffle.Unchanged<K, V>(lateness)
                .chainTo(results, type, uid + "-results")
                .keyBy(
                        this::shardKeyOf,
                        Types.<Tuple4<String, Long, Long, Integer>>TUPLE(
                                Types.STRING, Types.LONG, Types.LONG, Types.INT))
                .process(new ShardLeaders<>(revised, type), RecordTypes.withValue(type, Types.LIST(type)))
                .name(uid + "-shards")
                .uid(uid + "-shards")
                .keyBy(this::rankingKeyOf, rankingKeyType())
                .process(new RevisedRanking<>(revised, type), Ranked.type(type))
                .name(uid + "-revised")
                .uid(uid + "-revised");
    }

    boolean isGrouped() {
        return per != null;
    }

    private String groupOf(WindowResult<K, ?> result) throws Exception {
        String group = per == null ? "" : per.getKey(result.key());
        return result.size() == null ? group : result.size() + " " + group;
    }

    /** Names the one ranking that a result takes part in. */
    Tuple3<String, Long, Long> rankingKeyOf(WindowResult<K, ?> result) throws Exception {
        return Tuple3.of(groupOf(result), result.start(), result.end());
    }

    private Tuple4<String, Long, Long, Integer> shardKeyOf(WindowResult<K, V> result) throws Exception {
        return Tuple4.of(groupOf(result), result.start(), result.end(), shardOf(result));
    }

    static TypeInformation<Tuple3<String, Long, Long>> rankingKeyType() {
        return Types.TUPLE(Types.STRING, Types.LONG, Types.LONG);
    }

    static int shardOf(WindowResult<?, ?> result) {
        return Math.floorMod(result.key().hashCode(), SHARDS);
    }

    /** Whether two rankings have the same keys and values. */
    static <K, V> boolean same(List<WindowResult<K, V>> a, List<WindowResult<K, V>> b) {
        return a.size() == b.size()
                && IntStream.range(0, a.size())
                        .allMatch(i -> a.get(i).key().equals(b.get(i).key())
                                && Objects.deepEquals(a.get(i).value(), b.get(i).value()));
    }

    @Override
    public String toString() {
        return best + (isGrouped() ? " per group" : "") + ", early " + Amount.ofMillis(earlyMillis) + ", " + life;
    }
}
