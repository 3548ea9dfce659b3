package dev.biengine.parser.statement;

import java.util.List;

/** {@code BEGIN … END}: a scope for variables. */
public record Script(List<Step> steps) implements Statement, Step {
    @Override
    public boolean mayReturnRows() {
        return !steps.isEmpty() && steps.get(steps.size() - 1).mayReturnRows();
    }
}
