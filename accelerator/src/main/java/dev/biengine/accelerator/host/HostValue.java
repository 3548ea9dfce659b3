package dev.biengine.accelerator.host;

import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** A host value with its type; null is SQL's NULL. */
public record HostValue(ValueType type, @Nullable Object value) {}
