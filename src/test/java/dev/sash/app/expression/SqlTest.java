package dev.sash.app.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.app.column.Selection;
import dev.sash.app.expression.Expression.Named;
import dev.sash.app.expression.kernel.Evaluator;
import dev.sash.app.expression.sql.Scope;
import dev.sash.app.expression.sql.Sql;
import dev.sash.app.model.UsageException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
    private static final Scope RECORD = Scope.ofRecord(ComputedFields.NONE, InputTimes.UNKNOWN);
    private static final Scope ROW = new Scope(
            ComputedFields.NONE,
            InputTimes.UNKNOWN,
            Map.of("shop", new Expression.Field("shop")),
            List.of("shop"),
            value -> Type.NUMBER);

    private static List<Named> select(String text) {
        return Sql.columns("--select", text, ROW);
    }

    private static Expression filter(String text) {
        return Sql.condition("--filter", text, RECORD);
    }

    @Test
    void spacingAndLetterCaseDoNotChangeTheSpelling() {
        assertThat(filter("ROUND( a*(b) ,2)!=1.50 AND\n\"c\" NOT IN('x''y')").toString())
                .isEqualTo(
                        filter("round(a * b, 2) <> 1.5 and not c in ('x''y')").toString())
                .isEqualTo("((round((a * b), 2) <> 1.5) and not(in(c, 'x''y')))");
        assertThat(filter("\"null\" = \"a b\"")).hasToString("(\"null\" = \"a b\")");
    }

    @Test
    void aBareAggregateIsNamedAsItsShortFormIs() {
        assertThat(select("shop, COUNT(*), count(a), count(distinct a), distinct(b), Sum(\"Unit price\"),"
                        + " approx_p95(items[0].price), first(time), count + 1 as x"))
                .extracting(Named::name)
                .containsExactly(
                        "count",
                        "count_a",
                        "distinct_a",
                        "distinct_b",
                        "sum_Unit price",
                        "approx_p95_items.0.price",
                        "first_time",
                        "x");
    }

    @Test
    void afterABracketANameNeedsNoAs() {
        assertThat(select("count(*) n, (n + 1) \"one more\""))
                .extracting(Named::name)
                .containsExactly("n", "one more");
    }

    @Test
    void laterNamesSeeEarlierOnesButAnAggregateSeesFields() {
        assertThat(select("avg(fare) as fare, FARE - min(fare) filter (where tip > 0) as gap")
                        .get(1))
                .hasToString("(avg(fare) - min(case((tip > 0), fare, null)))");
        ComputedFields computed =
                Sql.definitions("--let", List.of("a = a * 2", "b = a + 1"), ComputedFields.NONE, InputTimes.UNKNOWN);
        assertThat(computed.resolve(computed.resolve(filter("b > a")))).hasToString("(((a * 2) + 1) > (a * 2))");
    }

    @Test
    void aMistakeIsMarked() {
        assertThatThrownBy(() -> select("count(*), rond(avg(fare), 2) as fare"))
                .hasMessageStartingWith("--select: There is no function 'rond'. Did you mean 'round'?")
                .hasMessageEndingWith("\n  count(*), rond(avg(fare), 2) as fare\n            ^^^^");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            fare + sum(tip) as x => fare => has to stand in an aggregate
            sum(a) as total, totl * 2 as x => totl => Did you mean 'total'?
            sum(a * b) => ~~ => needs a name
            sum(a) as shop => shop => There is a column 'shop' already
            sum(max(a)) as x => max => is an aggregate
            median(a) => median => approx_p50
            p99(a) => p99 => approx_p99
            sum(a > 1) as x => a => count(*) filter
            sum(a + 'x') as x => 'x' => is used as a number
            sum(distinct a) as x => sum => Only count
            arg_max(a) as x => arg_max => takes 2 arguments
            last(t + interval '1' hour) as x => interval => timestampdiff
            sum(try_cast(a as int)) as x => try_cast => There is no function
            sum(a) over () as x => over => Flink SQL
            count(*) filter (where a + 1) as x => a => A condition is needed
            count(*) filter (where a > $50) as x => $ => no meaning
            count(*) filter (where a < b < c) as x => < => was not expected
            count(*) filter (where a && b) as x => & => Write 'and'
            sum(Unit price) => price => needs quotes
            sum(a => ~~ => not closed
            sum(a), => ~~ => ends too early
            last('a) => ' => never closed
            last(extract(huor from t)) as x => huor => Did you mean 'hour'?
            last(cast(a as blob)) as x => blob => one of the types
            last(regexp(a, '(?=x)')) as x => '(?=x)' => no regular expression of RE2
            last(regexp(a, '((a{999}){999}){999}')) as x => '((a{999}){999}){999}' => too large
            last(regexp(a, b)) as x => b => has to be a text
            last(regexp_extract(a, 'x', 1)) as x => 1 => no group 1
            sum(2xx) => 2xx => starts with a digit
            shop => shop => Add an aggregate
            """)
    void refuses(String text, String place, String says) {
        assertThatThrownBy(() -> select(text)).isInstanceOfSatisfying(UsageException.class, e -> {
            String[] lines = e.getMessage().split("\n");
            assertThat(lines[0]).contains(says);
            assertThat((lines[1] + " ")
                            .substring(lines[2].indexOf('^'), lines[2].length())
                            .strip())
                    .isEqualTo(place);
        });
    }

    @Test
    void lengthAndDepthHaveLimits() throws Exception {
        for (String text : List.of(
                "a = '" + "x".repeat(10_000) + "'",
                "(".repeat(4000) + "a" + ")".repeat(4000),
                "a" + "+a".repeat(4000) + " > 1",
                "not ".repeat(2400) + "a",
                "(".repeat(45) + "a" + " between true and true)".repeat(45))) {
            assertThatThrownBy(() -> filter(text))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("limit is");
        }
        List<String> doubling = IntStream.range(1, 60)
                .mapToObj(i -> "x" + i + " = x" + (i - 1) + " + x" + (i - 1))
                .toList();
        assertThatThrownBy(() -> Sql.definitions("--let", doubling, ComputedFields.NONE, InputTimes.UNKNOWN))
                .hasMessageContaining("The limit is 10000 operations");
        for (String text : List.of(
                "a = 1" + " or a = 1".repeat(1000),
                "a" + "+a".repeat(98) + " > 1",
                "coalesce(".repeat(49) + "a" + ", b)".repeat(49) + " > 1",
                "a in (" + "1,".repeat(4000) + "1)")) {
            Expression withinLimits = filter(text);
            assertThat(InstantiationUtil.clone(withinLimits)).isEqualTo(withinLimits);
            evaluateEveryWay(withinLimits);
        }
    }

    @Test
    void anyTextGivesAResultOrAMessage() {
        List<String> seeds = List.of(
                "a + b * - 2 / ( c % 1.5 ) || 'x' <= t or not a between 1 and 2",
                "case when a is not null and b in ( 1 , 'x' , null ) then t else round ( a , 2 ) end",
                "trim ( both 'x' from substring ( b from 1 for 2 ) ) not like 'x%' escape '!'",
                "cast ( a as decimal ( 9 , 2 ) ) is distinct from extract ( hour from timestamp '2024-01-01' )",
                "greatest ( nullif ( a , true ) , coalesce ( t , date ( t ) ) , timestampdiff ( day , t , b ) )",
                "regexp_extract ( split_index ( b , '/' , a ) , '(x)' , 1 ) = if ( ( a > 1 ) is true , c , \"c\" )",
                "count ( * ) filter ( where a > 1 ) / count ( distinct b ) + arg_max ( a , t ) - extract ( hour from max ( cast ( t as timestamp ) ) )");
        List<String> words =
                List.of((String.join(" ", seeds) + " ' ` [ . ; -- 1e999 ? \\ \u0000 😀 select").split(" "));
        Random random = new Random(7);
        int accepted = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 6000); round++) {
            List<String> tokens =
                    new ArrayList<>(List.of(seeds.get(round % seeds.size()).split(" ")));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(tokens.size());
                String word = words.get(random.nextInt(words.size()));
                tokens.set(
                        at, List.of("", word, word, tokens.get(at) + " " + word).get(random.nextInt(4)));
            }
            String text = String.join(" ", tokens);
            try {
                if (text.contains("count")) {
                    select(text + " as x").stream()
                            .flatMap(Expression::parts)
                            .filter(Expression.Aggregate.class::isInstance)
                            .flatMap(aggregate -> aggregate.arguments().stream())
                            .forEach(SqlTest::evaluateEveryWay);
                } else {
                    evaluateEveryWay(EvaluatorTest.parse(text));
                }
                accepted++;
            } catch (UsageException e) {
                assertThat(e.getMessage()).as(text).matches("(?s)--(select|let): .*\\^|.* is used as a time.*");
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(accepted).isGreaterThan(100);
    }

    private static void evaluateEveryWay(Expression expression) {
        Evaluator evaluator = new Evaluator(new TextRecords.Rules(ZoneOffset.UTC));
        evaluator.start(new TextRecords(
                List.of(
                        Map.of("a", "1", "b", "x/y", "c", "0", "t", "2024-01-01"),
                        Map.of(),
                        Map.of("a", "x", "b", "2")),
                new TextRecords.Texts()));
        for (ReadAs reading : ReadAs.values()) {
            evaluator.compile(expression, reading).evaluate(Selection.first(3));
        }
    }
}
