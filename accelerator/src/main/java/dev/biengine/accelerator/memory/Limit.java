package dev.biengine.accelerator.memory;

/** What memory can be short of. */
public enum Limit {
    RESERVATION("the reservation"),
    HEAP("the share of the Java heap that BI Engine may take"),
    MACHINE("the memory that this machine has beside the Java heap");

    private final String description;

    Limit(String description) {
        this.description = description;
    }

    /** For messages. */
    public String description() {
        return description;
    }
}
