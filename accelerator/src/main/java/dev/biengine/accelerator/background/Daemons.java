package dev.biengine.accelerator.background;

/** Makes the plugin's threads. They are never interrupted, since an interrupt closes the host's file. */
public final class Daemons {
    private Daemons() {}

    /** The thread outlives the one that asks for it, so it inherits neither its thread locals nor its class loader. */
    public static Thread newThread(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Daemons.class.getClassLoader());
        return thread;
    }
}
