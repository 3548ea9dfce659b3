package dev.biengine.benchmarks.workload;

import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One table of page views with skewed pages, phrases and visitors, and queries of the kinds that ClickBench has. */
public record WebLog(double scale) implements Workload {
    private static final LocalDateTime START = LocalDateTime.of(2025, 7, 1, 0, 0);
    private static final long SECONDS = 31 * 86_400;
    private static final int SITES = 5_000;
    private static final int WORDS = 20_000;
    private static final List<Integer> WIDTHS = List.of(1920, 1366, 390, 1536, 412, 1280, 2560, 360, 1440, 768);
    private static final List<String> SECTIONS =
            List.of("news", "shop/catalog", "forum/thread", "video", "search", "maps");

    @Override
    public List<Query> queries() throws IOException {
        return Query.readAll("web-log.sql");
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        int views = Generated.scaled(1e7, scale);
        return Generated.only(
                wanted,
                Generated.table(
                        "PAGE_VIEW",
                        """
                        ID INTEGER; VIEW_ID BIGINT; VIEW_TIME TIMESTAMP; VIEW_DATE DATE; VISITOR BIGINT; ADDRESS INTEGER; REGION INTEGER;
                        SITE INTEGER; URL VARCHAR; TITLE VARCHAR; REFERRER VARCHAR; PHRASE VARCHAR; SEARCH_ENGINE INTEGER;
                        CAMPAIGN INTEGER; PHONE VARCHAR; WIDTH INTEGER; RELOADED INTEGER""",
                        List.of("VISITOR", "SITE"),
                        views,
                        (number, random) -> view(number, views, random)));
    }

    private static Object[] view(int number, int views, SplittableRandom random) {
        LocalDateTime time = START.plusSeconds(number * SECONDS / views + random.nextInt(60));
        // Half of the views come from a few heavy visitors, and half from a long tail.
        int visitor = random.nextBoolean() ? Generated.skewed(random, views / 5 + 1) : random.nextInt(views / 5 + 1);
        SplittableRandom own = new SplittableRandom(visitor);
        int page = Generated.skewed(random, views);
        boolean searched = random.nextInt(7) == 0;
        return new Object[] {
            number,
            Generated.scattered(-1L - number),
            time,
            time.toLocalDate(),
            own.nextLong(),
            own.nextInt(),
            Generated.skewed(own, 4_000),
            site(page),
            url(page),
            words(page / 2, 5),
            random.nextInt(4) == 0 ? "" : url(Generated.skewed(random, views / 2 + 1)),
            searched ? words(Generated.skewed(random, views), 3) : "",
            searched ? 1 + Generated.skewed(random, 30) : 0,
            random.nextInt(100) == 0 ? 1 + Generated.skewed(random, 18) : 0,
            own.nextInt(16) == 0 ? Generated.word(Generated.skewed(own, 150)) : "",
            WIDTHS.get(Generated.skewed(own, WIDTHS.size())),
            random.nextInt(12) == 0 ? 1 : 0
        };
    }

    private static int site(int page) {
        return Generated.skewed(new SplittableRandom(page), SITES);
    }

    private static String url(int page) {
        int site = site(page);
        return (site % 3 == 0 ? "https://www." : "https://") + Generated.word(site) + ".example/"
                + SECTIONS.get(page % SECTIONS.size()) + "/" + words(page, 2).replace(' ', '-') + "?id=" + page;
    }

    private static String words(int number, int count) {
        SplittableRandom random = new SplittableRandom(~number);
        return IntStream.range(0, count)
                .mapToObj(word -> Generated.word(Generated.skewed(random, WORDS)))
                .collect(Collectors.joining(" "));
    }
}
