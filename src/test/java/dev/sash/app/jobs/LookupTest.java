package dev.sash.app.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.app.cli.Cli;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.UsageException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupTest extends QueryRigTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void aTableIsInUtf8OrTheInputsEncodingAndItsHeaderInAnyLetterCase(String encoding) throws Exception {
        Path file =
                Files.writeString(folder.resolve("towns.csv"), "W,Home  Town,T\np,Köln,x\n", Charset.forName(encoding));
        run(WINDOWS + " --on w --encoding windows-1252", "--lookup", file.toString(), "--agg", "last:home town");

        assertThat(read("a,1,,p").watermark(10_000).rows()).containsExactly("a 0-10 Köln");
    }

    @Test
    void aTableInJsonTellsLetterCasesApart() throws Exception {
        run(WINDOWS + " --on w --agg sum:v,sum:V", "--lookup", table("a.jsonl", "{\"w\":\"p\",\"V\":5}\n"));

        assertThat(read("a,1,2,p").watermark(10_000).rows()).containsExactly("a 0-10 2 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a.csv   | w,rate/p,1.125/q,0.75     | "0,5" | 0.5625
            a.jsonl | {"w":"p","rate":1.125}    | "0,5" | 0.5625
            a.csv   | w;rate/p;1.500/q;2.345,50 | 0.5   | 750
            a.csv   | w;rate;x/p;1.500;0,5      | 0.5   | 750
            a.csv   | w,rate/p,$1.25            | "0,5" | 0.625
            """)
    void aTableHasItsOwnDecimalMark(String name, String rows, String quantity, String cost) throws Exception {
        String file = table(name, rows.replace('/', '\n'));
        run(
                WINDOWS + " --on w",
                "--lookup",
                file,
                "--select",
                "sum(v * coalesce(rate, 1)) as a, sum(v * trim(rate)) as b");
        assertThat(read("a,1," + quantity + ",p").watermark(10_000).rows())
                .containsExactly("a 0-10 " + cost + " " + cost);
    }

    @Test
    void aTableHasItsOwnOrderOfDayAndMonth() throws Exception {
        String file = table("a.csv", "w,since\np,03/04/2025\nq,24/04/2025\n");
        run(WINDOWS + " --on w", "--lookup", file, "--select", "max(month(v)) as a, max(month(since)) as b");
        assertThat(read("a,1,03/24/2025,p").watermark(10_000).rows()).containsExactly("a 0-10 3 4");
    }

    @Test
    void aCellThatCouldMeanTwoThingsMakesAReject() throws Exception {
        run(WINDOWS + " --on w --agg sum:rate", "--lookup", table("a.csv", "w;rate\np;1.500\nq;2\n"));
        assertThat(read("a,1,,q", "a,2,,p").watermark(10_000).rows()).containsExactly("a 0-10 2");
        assertThat(rejects).singleElement().asString().contains("'1.500' in rate could be 1.500 or 1500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--to", "--rejects", "--chart"})
    void noOutputOverwritesATable(String flag) throws Exception {
        String file = table("a.csv", "w,x\np,1\n");
        Cli run = Cli.of("aggregate --from - --time t --size 1d --on w --lookup {} " + flag + " {}", file, file)
                .reading("t,w\n2025-01-01,p\n")
                .run();
        assertThat(run.exited(2).err()).contains("is a lookup table");
        assertThat(Path.of(file)).hasContent("w,x\np,1\n");
    }

    @Test
    void aLookupAddsFieldsAndCountsItsMisses() throws Exception {
        String prices = table("prices.csv", "Item,price,shelf,t\np,1.5,s1,x\nNA,2,,x\n,9,s9,x\n,9,s9,x\n");
        String shelves = table("shelves.jsonl", "{\"shelf\":\"s1\",\"room\":{\"name\":\"north\"}}\n");
        run(
                WINDOWS + " --where k=a --on w=item --on shelf",
                "--lookup",
                prices,
                "--lookup",
                shelves,
                "--let",
                "w = trim(leading '#' from w)",
                "--let",
                "cost = price * v",
                "--select",
                "sum(cost), count(*), last(room.name) as room");
        assertThat(read("a,1,\"2,0\",#p", "a,2,2,p", "a,3,1,q", "a,4,1,", "b,1,1,q")
                        .watermark(10_000)
                        .rows())
                .containsExactly("a 0-10 6 4 north");
        assertThat(Decoded.Note.summarize(notes, Long::toString))
                .containsExactly("2 with no match in prices.csv", "2 with no match in shelves.jsonl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            w,x;p,1;q,2;p,3 | has 'p' in w again at
            w,x;p,1;q,2,3   | cannot be read at
            v,x;p,1         | There is no field 'w'
            w;p             | has no row with a column besides w
            """)
    void refusesATable(String rows, String says) throws Exception {
        String file = table("table.csv", rows.replace(';', '\n'));
        assertThatThrownBy(() -> query(WINDOWS + " --on w", "--lookup", file))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(says);
    }
}
