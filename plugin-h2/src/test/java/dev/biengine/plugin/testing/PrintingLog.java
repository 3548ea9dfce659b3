package dev.biengine.plugin.testing;

import java.util.ArrayDeque;
import org.slf4j.ILoggerFactory;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOP_FallbackServiceProvider;
import org.slf4j.helpers.SubstituteLogger;

/** Makes a {@link ForkedJvm} print the warnings that the plugin logs. */
public final class PrintingLog extends NOP_FallbackServiceProvider {
    public static final String OPTION = "-Dslf4j.provider=" + PrintingLog.class.getName();

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> !name.startsWith("dev.biengine")
                ? super.getLoggerFactory().getLogger(name)
                : new EventRecordingLogger(new SubstituteLogger(name, null, true), new ArrayDeque<>() {
                    @Override
                    public boolean add(SubstituteLoggingEvent event) {
                        if (event.getLevel() == Level.WARN) {
                            System.out.println(
                                    MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()));
                        }
                        return true;
                    }
                });
    }
}
