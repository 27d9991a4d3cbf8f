package dev.sash.app.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.app.column.Selection;
import dev.sash.app.expression.kernel.Evaluator;
import dev.sash.app.expression.kernel.Kernel;
import dev.sash.app.expression.kernel.RowFilter;
import dev.sash.app.expression.sql.Scope;
import dev.sash.app.expression.sql.Sql;
import dev.sash.app.model.UsageException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
    private static final Map<String, String> RECORD = fields(
            "a=7",
            "b=2",
            "ten=10",
            "half=2.50",
            "word=Café",
            "na=NA",
            "path=/api/v1/users",
            "code=007",
            "yes=TRUE",
            "t=2024-03-30T23:30:15.250Z",
            "u=2024-03-31T22:30:15.249Z",
            "smile=a😀b",
            "time=1",
            "user=2",
            "value=3",
            "count=4",
            "day=5",
            "end=6",
            "from=7",
            "case=8",
            "when=9",
            "Unit price=1.5",
            "items.0.price=3",
            "user.id=u1",
            "@timestamp=4");

    private final Evaluator evaluator = new Evaluator(new TextRecords.Rules(ZoneId.of("Europe/Berlin")));
    private final TextRecords.Texts texts = new TextRecords.Texts();

    private static Map<String, String> fields(String... pairs) {
        Map<String, String> record = new HashMap<>();
        for (String pair : pairs) {
            record.put(pair.split("=")[0], pair.split("=")[1]);
        }
        return record;
    }

    static Expression parse(String text) {
        return Sql.definitions("--let", List.of("x = " + text), ComputedFields.NONE, InputTimes.UNKNOWN)
                .get("x")
                .unnamed();
    }

    private TextRecords start(List<Map<String, String>> records) {
        TextRecords batch = new TextRecords(records, texts);
        evaluator.start(batch);
        return batch;
    }

    private String evaluate(String text, ReadAs reading) {
        Kernel kernel = evaluator.compile(parse(text), reading);
        TextRecords batch = start(List.of(RECORD));
        Object value = TextRecords.valueOf(kernel.evaluate(Selection.first(1)), 0);
        return batch.hasMarks() ? "reject: " + batch.details.get(0) : String.valueOf(value);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            a / b => 3.5
            a /* seven */ / cast(b as double precision) -- of two => 3.5
            concat(word, '-', a) || ltrim('  b') || rtrim(code, '7') => Café-7b00
            concat(word, none) => null
            year(t) || ' ' || dayofmonth(t) || ' ' || dayofweek(t) || ' ' || minute(to_timestamp(t)) => 2024 31 1 30
            2 / 3 => 0.6666666666666667
            a / 0 => null
            a % 0 => null
            -a % b => -1
            a - -b * 2 + +1 => 12
            half * 2 => 5
            0.1 + 0.2 => 0.3
            99999999999999999 * 99999999999999999 => 9999999999999999800000000000000001
            1e3 + .5 => 1000.5
            round(half) || ' ' || round(-half) => 3 -3
            round(1250, -2) => 1300
            round(half, 1e30) || round(half, -1e30) => 2.50
            floor(-half) || ceil(-half) || abs(-half) => -3-22.5
            cast(-half as int) => -2
            cast(2.345 as decimal(10, 2)) => 2.35
            cast(a > 1 as integer) + 1 => 2
            cast(yes as boolean) and yes => true
            cast(t as date) => 2024-03-31
            cast(t as timestamp) => 2024-03-31T00:30:15.250+01:00
            none + 1 => null
            na is null and a is not null => true
            coalesce(na, none, word) => Café
            coalesce(none, '') || word => Café
            nullif(a, 7.0) => null
            greatest(a, ten, b) || least(a, ten, b) => 102
            greatest(word, path) => Café
            greatest(a, none) => null
            none > 1 or a > 1 => true
            none > 1 and a > 1 => null
            none > 1 and a < 1 => false
            not none = 1 => null
            (none > 1) is not true => true
            none is distinct from a and none is not distinct from na => true
            a in (1, 7.0) and a not in (1, b) and word in ('Café', 'x') => true
            a not in (1, null) => null
            a between b and ten and a not between 8 and 9 => true
            case when a > 10 then 'big' when a > 5 then 'middle' else 'small' end => middle
            case b when 1 then 'one' end => null
            if(a > b, a > 1, false) => true
            ten > a => true
            ten > '7' => false
            cast(ten as varchar) > cast(a as varchar) => false
            word > a => true
            code = 7 and code <> '7' => true
            na = 'NA' => true
            na <> 'US' => null
            t = '2024-03-31T00:30:15.250+01:00' => true
            word > '2024-01-01' => true
            t < timestamp '2024-03-31' => true
            path like '/api/%' and path like '%v_/%s' and path not like '/API%' => true
            '50%' like '50!%' escape '!' and '501' not like '50!%' escape '!' => true
            smile like 'a_b' => true
            upper(word) || lower(word) => CAFÉcafé
            trim('  a ') || trim(leading '0' from code) || trim(trailing from 'b ') || trim(both '7' from code) => a7b00
            char_length(smile) => 3
            substring(smile, 2, 1) || substring(word from 3) || substring(word from -2 for 1) || substr(word, 9) => 😀féf
            replace(path, '/', '''') => 'api'v1'users
            split_index(path, '/', 2) => v1
            split_index(path, '/', 4) => null
            regexp(path, 'v\\d') => true
            regexp_extract(path, 'v(\\d)', 1) + 1 => 2
            regexp_extract(path, 'x+') => null
            timestampdiff(hour, t, u) || timestampdiff(HOUR, u, t) => 22-22
            timestampdiff(day, t, '2024-03-31T22:30:16Z') => 1
            timestampdiff(month, '2024-01-31', t) => 1
            extract(hour from t) || ':' || extract(minute from t) || ' ' || extract(hour from u) => 0:30 0
            extract(dow from t) || extract(isodow from t) || extract(doy from t) || extract(week from t) => 179113
            extract(year from t) + extract(quarter from u) + extract(millisecond from t) => 2276
            time + user + value + count + day + end + from + when + case => 45
            case when end > from then from else end end => 6
            "Unit price" * `Unit price` * items[0].price * items.0.price => 20.25
            user.id || user['id'] || @timestamp => u1u14
            word + 1 => reject: 'Café' in word is not a number
            upper(word) > 1 => reject: 'CAFÉ' in upper(word) is not a number
            extract(day from word) => reject: 'Café' in word is not a time
            not word => reject: 'Café' in word is neither true nor false
            a > 1 or word > 1 => true
            case when a > 1 then 1 else word + 1 end + coalesce(a, word + 1) => 8
            1e999 * 1e999 * 1e999 > 0 => reject: HUGE
            """)
    void gives(String expression, String expected) {
        String result = evaluate(expression, ReadAs.TEXTS);
        assertThat(result.replaceAll("\\(.* has more than 2000 digits", "HUGE")).isEqualTo(expected);
    }

    @Test
    void aKeyIsAsWrittenUnlessAMissingValueIsReplaced() {
        assertThat(evaluate("case when a > 1 then na end", ReadAs.TEXTS_AS_WRITTEN))
                .isEqualTo("NA");
        assertThat(evaluate("coalesce(na, 'unknown')", ReadAs.TEXTS_AS_WRITTEN)).isEqualTo("unknown");
    }

    @Test
    void aTextThatGrowsWithoutBoundIsAReject() {
        String grown = "replace(".repeat(9) + "'a'" + ", 'a', 'aaaaaaaaaa')".repeat(9);
        assertThat(evaluate(grown, ReadAs.TEXTS)).endsWith("is longer than 4194304 characters");
    }

    @Test
    void aLiteralThatIsNoTimeIsRefused() {
        assertThatThrownBy(() -> evaluate("timestampdiff(day, t, 'soon')", ReadAs.NUMBERS))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("'soon' is used as a time");
    }

    @Test
    void aFieldIsReadOnceForAllExpressions() {
        List<Kernel> kernels = List.of("a * b", "a + 1", "case when b > 1 then a end").stream()
                .map(text -> evaluator.compile(parse(text), ReadAs.NUMBERS))
                .toList();
        TextRecords batch = start(List.of(RECORD, fields("a=1", "b=1"), RECORD));
        kernels.forEach(kernel -> kernel.evaluate(new Selection(new int[] {0, 1}, 2)));
        assertThat(batch.cellsRead).isEqualTo(4);
        assertThat(evaluator.reads("a", ReadAs.NUMBERS)).isTrue();
        assertThat(evaluator.reads("a", ReadAs.TEXTS)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"n > 1 and n < 9 and kind = 'a'", "kind = 'a' and coalesce(n + 0, 0) between 2 and 8"})
    void aRecordThatOneConditionLeavesOutIsNoRejectInAnyOrder(String text) {
        RowFilter filter = new RowFilter(
                evaluator,
                List.of(Sql.condition("--filter", text, Scope.ofRecord(ComputedFields.NONE, InputTimes.UNKNOWN))));
        TextRecords batch = start(
                List.of(fields("n=5", "kind=a"), fields("n=x", "kind=b"), fields("n=x", "kind=a"), fields("kind=a")));
        Selection kept = filter.apply(Selection.first(4));
        assertThat(IntStream.of(kept.rows()).limit(kept.size())).containsExactly(0, 2);
        assertThat(batch.marks(0)).isZero();
        assertThat(batch.marks(2)).isPositive();
    }

    @Test
    void resultsStayRightWhenDictionariesAreRenewed() {
        Kernel kernel = evaluator.compile(parse("coalesce(none, 'k' || id)"), ReadAs.TEXTS);
        for (int first = 0; first < 160_000; first += 4000) {
            List<Map<String, String>> records = new ArrayList<>();
            for (int row = 0; row < 4000; row++) {
                records.add(Map.of("id", "" + (row % 100 == 0 ? row : first + row)));
            }
            evaluator.start(new TextRecords(records, first % 80_000 == 0 ? new TextRecords.Texts() : texts));
            var column = kernel.texts(Selection.first(4000));
            assertThat(IntStream.range(0, 4000).mapToObj(column::get).toList())
                    .isEqualTo(records.stream()
                            .map(record -> "k" + record.get("id"))
                            .toList());
        }
    }
}
