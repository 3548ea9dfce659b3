package dev.biengine.benchmarks;

import dev.biengine.tools.Figures;
import java.util.List;

/** Draws each query's speed beside DuckDB's as an SVG bar on a logarithmic scale. */
final class Chart {
    private static final int BAR_WIDTH = 18;
    private static final int MARGIN = 40;
    private static final int PIXELS_PER_DOUBLING = 32;
    private static final int MOST_DOUBLINGS = 4;
    private static final int MOST_HALVINGS = 2;
    private static final int LEVEL = MARGIN + MOST_DOUBLINGS * PIXELS_PER_DOUBLING;
    private static final int BOTTOM = LEVEL + MOST_HALVINGS * PIXELS_PER_DOUBLING;

    private Chart() {}

    static String svg(String title, List<Measurement> measurements) {
        List<Measurement> timed = measurements.stream()
                .filter(each -> Double.isFinite(each.duckDb() / each.accelerated()))
                .toList();
        int right = MARGIN + Math.max(20, timed.size()) * BAR_WIDTH;
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="10">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="%d" y="20" font-size="13">%s: times as fast as DuckDB</text>
                """.formatted(right + MARGIN / 2, BOTTOM + MARGIN / 2, MARGIN, title));
        for (int doublings = -MOST_HALVINGS; doublings <= MOST_DOUBLINGS; doublings++) {
            int y = LEVEL - doublings * PIXELS_PER_DOUBLING;
            svg.append("<path d=\"M%d %dH%d\" stroke=\"#ccc\"/><text x=\"4\" y=\"%d\">%s</text>\n"
                    .formatted(MARGIN, y, right, y + 3, Figures.ratio(Math.pow(2, doublings))));
        }
        int x = MARGIN + BAR_WIDTH / 2;
        for (Measurement each : timed) {
            double doublings = Math.log(each.duckDb() / each.accelerated()) / Math.log(2);
            long height =
                    Math.round(Math.max(-MOST_HALVINGS, Math.min(MOST_DOUBLINGS, doublings)) * PIXELS_PER_DOUBLING);
            svg.append(
                    "<path d=\"M%d %dv%d\" stroke=\"%s\" stroke-width=\"%d\"/><text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>\n"
                            .formatted(
                                    x,
                                    LEVEL,
                                    -height,
                                    doublings < 0 ? "#c43" : "#27b",
                                    BAR_WIDTH - 4,
                                    x,
                                    BOTTOM + 14,
                                    each.query().number()));
            x += BAR_WIDTH;
        }
        return svg.append("</svg>\n").toString();
    }
}
