package dev.sash.app.teach.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.teach.Json;
import dev.sash.app.teach.Resources;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** Puts the data, uPlot and the drawing code into one HTML file that may load nothing else. */
final class ChartPage {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private ChartPage() {}

    static String of(ChartData data) {
        String style = Resources.text(UPLOT + "dist/uPlot.min.css")
                + Resources.text("theme.css")
                + Resources.text("chart/chart.css");
        String script = "/* uPlot\n" + Resources.text(UPLOT + "LICENSE") + "*/\n"
                + Resources.text(UPLOT + "dist/uPlot.iife.min.js") + "\n" + Resources.text("chart/chart.js");
        // A browser hashes a script after it has made its line ends alike.
        style = style.replace("\r\n", "\n");
        script = script.replace("\r\n", "\n");
        // Without a "<", no key can end the element that holds the data.
        String json = Json.write(data).replace("<", "\\u003c");
        return Resources.text("chart/chart.html").formatted(hash(script), hash(style), style, json, script);
    }

    private static String hash(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
