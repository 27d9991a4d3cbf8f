package dev.sash.app.teach.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.app.cli.Cli;
import dev.sash.app.teach.Browser;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class LabBrowserTest {
    /** 10s windows in a view of 100s, so that each second is a hundredth of the timeline. */
    private static final String PLAIN = "size=10s&from=0&to=100000&selected=0&e=5000,a,1&e=25000,a,1";

    private static Browser browser;
    private static RunningLab lab;

    @BeforeAll
    static void start() {
        browser = Browser.start();
        lab = new RunningLab();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            lab.close();
        }
    }

    @AfterEach
    void thePageReportedNoError() {
        assertThat(browser.errors()).isEmpty();
    }

    private static void until(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }

    private static void settle() {
        until(() -> browser.each("body", "node.ariaBusy").equals(List.of("false")));
    }

    private static void open(String state) {
        browser.driver().get("about:blank");
        browser.driver().get(lab.url() + "#" + state);
        settle();
    }

    private static void click(String selector) {
        browser.find(selector).click();
        settle();
    }

    private static void type(String selector, String text) {
        browser.find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
        settle();
    }

    private static void press(CharSequence key) {
        new Actions(browser.driver()).sendKeys(key).perform();
        settle();
    }

    private static List<String> starts(String kindOfWindow) {
        return browser.each(".window" + kindOfWindow, "node.dataset.start");
    }

    private static List<String> eventTimes() {
        return browser.each("#events .time", "node.value.slice(11)");
    }

    private static String text(String selector) {
        return String.join(" ", browser.texts(selector));
    }

    @Test
    void theFirstLessonLightsUpItsWindowsAndTheControlsMoveThem() {
        open("");
        assertThat(starts(".lit")).containsExactly("1547718185000", "1547718190000", "1547718195000");
        assertThat(text("#why")).contains("1547718199 mod 5 = 4");

        type("#a-offset", "2s");
        assertThat(starts(".lit")).containsExactly("1547718187000", "1547718192000", "1547718197000");
        assertThat(text("#command")).contains("--offset 2s");
        assertThat(text("#java")).contains(".withOffset(Duration.ofSeconds(2))");
    }

    @Test
    void everyLessonDrawsAndFitsANarrowScreen() {
        browser.resize(360, 800);
        try {
            open("");
            for (String name : browser.each("#preset option", "node.value")) {
                browser.driver()
                        .executeScript(
                                "const list = document.getElementById('preset'); list.value = arguments[0];"
                                        + " list.dispatchEvent(new Event('change'))",
                                name);
                settle();
                assertThat(starts(":not(.empty)")).as(name).isNotEmpty();
                assertThat(text(".fault, #trouble")).as(name).isBlank();
                assertThat(browser.each("html", "node.scrollWidth <= node.clientWidth"))
                        .as(name)
                        .containsExactly("true");
            }
        } finally {
            browser.resize(1400, 1100);
        }
    }

    @Test
    void eventsAreAddedDraggedAndReordered() {
        open(PLAIN);
        int second = browser.find("#timeline").getSize().getWidth() / 100;

        click("#timeline");
        assertThat(eventTimes()).containsExactly("00:00:05", "00:00:25", "00:00:50");

        new Actions(browser.driver())
                .dragAndDropBy(browser.find(".event[data-index='0']"), 11 * second, 0)
                .perform();
        settle();
        assertThat(starts(".lit")).containsExactly("10000");

        click("#events li:first-child .later");
        assertThat(browser.texts("#events .fate")).containsExactly("counted", "late", "counted");
        assertThat(text("#why")).contains("--disorder 6s or --lateness 6s would have kept it");
    }

    @Test
    void worksByKeyboard() {
        open(PLAIN);
        browser.driver().executeScript("document.getElementById('fit').focus()");
        press(Keys.TAB);
        press(Keys.TAB);
        press(Keys.ARROW_RIGHT);
        press(Keys.ARROW_RIGHT);
        assertThat(eventTimes()).containsExactly("00:00:05", "00:00:27");
        assertThat(starts(".lit")).containsExactly("20000");

        press(Keys.DELETE);
        assertThat(eventTimes()).containsExactly("00:00:05");

        type("#events .time", "1970-01-01 00:00:42" + Keys.ENTER);
        until(() -> starts(".lit").equals(List.of("40000")));
    }

    @Test
    void steppingOpensFiresAndClearsAWindow() {
        open(PLAIN + "&lateness=20s");
        click("#start");
        assertThat(starts(":not(.empty)")).isEmpty();
        assertThat(browser.texts(".timer, #timeline .watermark")).isEmpty();

        click("#event-on");
        assertThat(starts(".open")).containsExactly("0");
        assertThat(browser.texts(".timer")).hasSize(2);
        assertThat(text("text.watermark")).isEqualTo("watermark 00:00:04.999");

        click("#event-on");
        assertThat(starts(".kept")).containsExactly("0");

        click("#play");
        until(() -> starts(".cleared").contains("0"));
        click("#end");
        assertThat(starts(".cleared")).containsExactly("0", "20000");
        assertThat(browser.texts(".timer")).isEmpty();
    }

    @Test
    void sessionsMergeAndWordsRiseAndFall() {
        open("preset=sessions&position=0");
        click("#event-on");
        click("#event-on");
        assertThat(browser.texts(".caption")).containsExactly("v1: 1 event", "v1: 1 event");
        click("#event-on");
        assertThat(browser.texts(".caption")).containsExactly("v1: 3 events");

        open("preset=word-curve");
        assertThat(browser.texts(".curve text")).containsExactly("tick 1", "3", "2", "0");
    }

    @Test
    void aWrongControlGetsTheCommandLinesMessageBesideIt() {
        open(PLAIN);
        type("#a-zone", "Asia/Beijing");

        String said = Cli.of("explain --size 10s --zone Asia/Beijing --at 2024-01-01")
                .run()
                .err()
                .strip();
        assertThat(browser.find("#a-zone-fault").getText()).isEqualTo(said);

        type("#a-zone", "Asia/Shanghai");
        assertThat(text(".fault")).isBlank();
        assertThat(browser.texts(".ruler .name")).containsExactly("UTC", "Asia/Shanghai");
    }

    @Test
    void theAddressHoldsTheStateAndAKeyStaysText() {
        String key = "<script>alert(1)</script><img src=x>,%&#";
        open(PLAIN);
        click("#compare");
        type("#b-offset", "2s");
        type("#events .key", key + Keys.ENTER);
        until(() -> text("#steps").contains(key));
        click("#step-back");
        until(() -> browser.driver().getCurrentUrl().contains("position="));
        String before = text("main");

        open(browser.driver().getCurrentUrl().split("#", 2)[1]);
        assertThat(text("main")).isEqualTo(before).contains("B: Tumbling windows of 10s, offset 2s", key);
        assertThat(browser.texts("main script, main img")).isEmpty();
    }

    @Test
    void followsTheColourScheme() {
        open(PLAIN);
        browser.prefer("dark");
        assertThat(browser.find("body").getCssValue("background-color")).startsWith("rgba(17, 21, 28");
        browser.prefer("light");
        assertThat(browser.find("body").getCssValue("background-color")).startsWith("rgba(245, 246, 248");
    }
}
