package dev.biengine.sqltests.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Coverage;

/** What a run over a corpus has found so far. */
final class Findings {
    private static final int DIFFERENCES_SHOWN = 200;

    final Coverage coverage = new Coverage();
    private int differences;

    void differs(String place, String sql, String difference) {
        if (differences++ < DIFFERENCES_SHOWN) {
            System.out.println(place + ": " + sql + "\n    " + difference);
        }
    }

    void checkForInternalError(String place, String sql, Acceleration acceleration) {
        if (acceleration.hasInternalError()) {
            differs(place, sql, acceleration.toString());
        }
    }

    void assertNoDifferences() {
        assertThat(differences)
                .as("differences, the first of them printed above")
                .isZero();
    }
}
