package dev.biengine.plugin.internals;

import java.util.List;
import org.h2.engine.Constants;

/** The releases of H2 that the plugin runs on. Others are refused, since it could not promise their answers. */
final class Release {
    /** Oldest first. */
    static final List<String> SUPPORTED = List.of("2.3.232", "2.4.240", "2.5.250", "2.5.252");

    private Release() {}

    /** Whether the H2 on the class path is older than this supported release. */
    static boolean isBefore(String release) {
        return SUPPORTED.subList(0, SUPPORTED.indexOf(release)).contains(Constants.VERSION);
    }
}
