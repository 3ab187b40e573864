package dev.isochron.sandbox;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;

/**
 * Keeps the start and stop of CDAP's own services out of the log file. A logger's level cannot do
 * that, since it would also thin the run logs that CDAP collects.
 */
public final class ServiceNoiseFilter extends Filter<ILoggingEvent> {
  @Override
  public FilterReply decide(ILoggingEvent event) {
    String logger = event.getLoggerName();
    boolean isAboutAService =
        logger.startsWith("io.cdap.")
            && !logger.startsWith("io.cdap.cdap.datapipeline.")
            && !logger.startsWith("io.cdap.plugin.");
    return isAboutAService && !event.getLevel().isGreaterOrEqual(Level.WARN)
        ? FilterReply.DENY
        : FilterReply.NEUTRAL;
  }
}
