package dev.biengine.plugin.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** The fields of a projection that is being put together; a value that is asked for twice gets one field. */
final class Fields {
    private final List<RexNode> values = new ArrayList<>();
    private final Map<RexNode, Integer> places = new HashMap<>();

    /** Starts with these fields, in this order. */
    Fields(List<RexNode> first) {
        for (RexNode value : first) {
            places.putIfAbsent(value, values.size());
            values.add(value);
        }
    }

    int placeOf(RexNode value) {
        return places.computeIfAbsent(value, absent -> {
            values.add(value);
            return values.size() - 1;
        });
    }

    List<Integer> placesOf(List<RexNode> wanted) {
        return wanted.stream().map(this::placeOf).toList();
    }

    List<RexNode> values() {
        return values;
    }
}
