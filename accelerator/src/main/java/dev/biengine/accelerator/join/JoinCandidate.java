package dev.biengine.accelerator.join;

import dev.biengine.accelerator.join.Equalities.EqualSides;
import dev.biengine.accelerator.join.Equalities.Side;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;

/** A possible next step of a multi-way join, and the rows that it is expected to give. */
record JoinCandidate(JoinPart probe, JoinPart build, List<Link> links, double rows) {
    /** Storing a filtered large table costs more than its rows suggest, since its keys tend to repeat. */
    private static final double LARGE_TABLE_PENALTY = 3;

    /** An equality between the two parts. */
    record Link(EqualSides equal, Side probe, Side build) {}

    /** The smaller part is stored. */
    static JoinCandidate of(JoinPart first, JoinPart second, Equalities equalities) {
        double penalty = first.tableRows > second.tableRows ? LARGE_TABLE_PENALTY : 1 / LARGE_TABLE_PENALTY;
        boolean buildFirst = first.rows() * (first.tableRows == second.tableRows ? 1 : penalty) < second.rows();
        JoinPart probe = buildFirst ? second : first;
        JoinPart build = buildFirst ? first : second;
        List<Link> links = new ArrayList<>();
        for (EqualSides equal : equalities.classes()) {
            Side probeSide = equal.in(probe);
            Side buildSide = probeSide == null ? null : equal.in(build);
            if (probeSide != null && buildSide != null) {
                links.add(new Link(equal, probeSide, buildSide));
            }
        }
        return new JoinCandidate(probe, build, links, estimate(probe, build, links, build.rows()));
    }

    /** The expected rows, now that the stored side has been counted. */
    double rowsGiven(int buildRows) {
        return estimate(probe, build, links, buildRows);
    }

    /** Assumes that the side with fewer possible keys has only keys that the other may have too. */
    private static double estimate(JoinPart probe, JoinPart build, List<Link> links, double buildRows) {
        double probeKeys = 1;
        double buildKeys = 1;
        for (Link link : links) {
            probeKeys *= distinctValues(link.probe(), probe);
            buildKeys *= distinctValues(link.build(), build);
        }
        double possibleKeys = Math.min(Math.min(probeKeys, probe.tableRows), Math.min(buildKeys, build.tableRows));
        double storedKeys = Math.max(1, Math.min(buildRows, Math.min(buildKeys, build.tableRows)));
        double matchingShare = Math.min(1, storedKeys / possibleKeys);
        return probe.rows() * matchingShare * buildRows / storedKeys;
    }

    private static double distinctValues(Side side, JoinPart part) {
        return side.expression() instanceof RexInputRef field
                ? (double) part.flow.column(field.getIndex()).domain().width()
                : part.tableRows;
    }
}
