package dev.sash.app.teach.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import dev.sash.app.teach.Browser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.interactions.Actions;

class ChartTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hot-items | "columns":["count","rank"]
            temperature-trend | "columns":["avg_temp","previous","change"]
            word-curve | "values":[[1,3,2,0]]
            """)
    void eachJobCanBeCharted(String job, String data) {
        Path page = folder.resolve("chart.html");

        Cli.of("run jobs/{} --chart {}", job, page).run().succeeded();

        assertThat(page).content().contains(data);
    }

    @Test
    void neverOverwritesTheInputOrTheResults() throws Exception {
        Path input = Files.writeString(folder.resolve("in.csv"), "t\n1700000000\n");
        Path results = folder.resolve("out.csv");
        String call = "aggregate --from {} --time t --size 1m --to {} --chart {}";

        assertThat(Cli.of(call, input, results, input).run().exited(2).err()).contains("is the input", "--chart");
        assertThat(Cli.of(call, input, results, results).run().exited(2).err()).contains("also the place of --to");
        assertThat(input).hasContent("t\n1700000000\n");
    }

    @Test
    void needsAnInputThatEnds() {
        Cli endless = Cli.of("wordcount --from - --size 2s --chart {}", folder.resolve("chart.html"))
                .reading("a\n");

        assertThat(endless.run().exited(2).err()).contains("is written when the input ends");
    }

    @Nested
    class InABrowser {
        private static Browser browser;

        @BeforeAll
        static void start() {
            browser = Browser.start();
        }

        @AfterAll
        static void stop() {
            if (browser != null) {
                browser.close();
            }
        }

        @Test
        void showsTheResultsAndTheSummaryAndAKeyStaysText() throws Exception {
            String key = "</script><script>document.title='x'</script><!--";
            Path input = Files.writeString(
                    folder.resolve("sales.csv"),
                    "shop,t,total\n" + key + ",2024-03-01T12:00,7.5\nb,2024-03-01T13:00,2\nb,2024-03-03T13:00,4\n");
            Path page = folder.resolve("chart.html");
            Cli.of(
                            "aggregate --from {} --time t --key shop --size 1d --zone Asia/Tokyo --agg sum:total,count --chart {}",
                            input,
                            page)
                    .run()
                    .succeeded();

            browser.driver().get(page.toUri().toString());
            new Actions(browser.driver())
                    .moveToElement(browser.find(".u-over"), -400, 0)
                    .perform();

            assertThat(browser.driver().getTitle()).isEqualTo("sash aggregate: sales.csv");
            assertThat(browser.find("#summary").getText()).startsWith("Read 3 records: 3 counted");
            assertThat(browser.texts("#plots h2")).containsExactly("sum_total", "count");
            assertThat(browser.texts("#keys label")).containsExactly(key, "b");
            assertThat(browser.texts("section:first-child .u-value"))
                    .containsExactly("2024-03-01 00:00:00", "7.5", "2");
            assertThat(browser.errors()).isEmpty();
        }

        @Test
        void aHundredThousandRowsCanBeExplored() throws Exception {
            List<String> key = List.of("key");
            Columns columns = new Columns(key, List.of("count"), key, key, ZoneId.of("+05:30"));
            ChartRows rows = new ChartRows(columns, 100_000);
            for (long i = 0; i < 100_000; i++) {
                long start = i / 250 * 60_000;
                rows.add(new Row("k" + i % 250, start, start + 60_000, new Object[] {i % 250}, false));
            }
            Path page = folder.resolve("chart.html");
            Files.writeString(page, ChartPage.of(ChartData.of("many", "", columns, rows)));

            browser.driver().get(page.toUri().toString());
            browser.find("#find").sendKeys("k123");
            browser.find("#keys label:not([hidden]) input").click();

            assertThat(browser.find("#left-out").getText()).contains("50 keys with 20,000 rows");
            assertThat(browser.find("#drawn").getText()).startsWith("9 of 200 drawn");
            assertThat(browser.texts(".u-label")).contains("k249", "k123");
            assertThat(browser.errors()).isEmpty();
        }
    }
}
