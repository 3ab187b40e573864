package dev.isochron.database.connect.login;

import dev.isochron.fault.Secrets;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** How to reach a database. It holds passwords, so it is never printed. */
public final class ConnectionSpec implements Serializable {
  private final String url;
  private final String driverClass;
  private final Map<String, String> properties;
  private final List<String> initQueries;
  @Nullable private final Isolation isolation;
  private final boolean autoCommit;
  private final Duration retryTimeout;
  private final Map<Timing, Duration> timings;

  private ConnectionSpec(Builder builder, String driverClass) {
    this.retryTimeout = builder.retryTimeout;
    this.timings = new EnumMap<>(builder.timings);
    this.url = builder.url;
    this.driverClass = driverClass;
    this.properties = new LinkedHashMap<>(builder.properties);
    this.initQueries = new ArrayList<>(builder.initQueries);
    this.isolation = builder.isolation;
    this.autoCommit = builder.autoCommit;
  }

  public static Builder to(String url) {
    return new Builder(url);
  }

  public String url() {
    return url;
  }

  public String driverClass() {
    return driverClass;
  }

  public Map<String, String> properties() {
    return properties;
  }

  public Secrets secrets() {
    return new Secrets(url, properties);
  }

  public List<String> initQueries() {
    return initQueries;
  }

  public Optional<Isolation> isolation() {
    return Optional.ofNullable(isolation);
  }

  public boolean autoCommit() {
    return autoCommit;
  }

  public Duration retryTimeout() {
    return retryTimeout;
  }

  public Duration timing(Timing timing) {
    return timings.getOrDefault(timing, timing.byDefault);
  }

  /** Later values of a property replace earlier ones. */
  public static final class Builder {
    private String url;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<String> initQueries = new ArrayList<>();
    @Nullable private Isolation isolation;
    private boolean autoCommit;
    private Duration retryTimeout = Duration.ZERO;
    private final Map<Timing, Duration> timings = new EnumMap<>(Timing.class);

    private Builder(String url) {
      this.url = url;
    }

    public String url() {
      return url;
    }

    public Builder url(String other) {
      url = other;
      return this;
    }

    public Builder property(String name, String value) {
      properties.put(name, value);
      return this;
    }

    public Builder initQuery(String sql) {
      initQueries.add(sql);
      return this;
    }

    public Builder isolation(Isolation level) {
      isolation = level;
      return this;
    }

    /** Only for a driver that cannot commit. */
    public Builder autoCommit(boolean enabled) {
      autoCommit = enabled;
      return this;
    }

    /** How long to keep trying to connect through transient failures. Unset, there is one try. */
    public Builder retryTimeout(Duration limit) {
      retryTimeout = limit;
      return this;
    }

    public Builder timing(Timing timing, Duration duration) {
      timings.put(timing, duration);
      return this;
    }

    public ConnectionSpec through(String driverClass) {
      return new ConnectionSpec(this, driverClass);
    }
  }
}
