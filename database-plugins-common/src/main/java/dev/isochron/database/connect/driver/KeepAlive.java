package dev.isochron.database.connect.driver;

import java.net.Socket;
import java.net.SocketOption;
import java.sql.Connection;

/**
 * The timing of TCP keep-alive probes. The system's default of two hours is longer than a NAT or a
 * load balancer remembers a quiet connection.
 */
public final class KeepAlive {
  public static final int IDLE_SECONDS = 60;
  public static final int INTERVAL_SECONDS = 15;
  public static final int PROBES = 8;

  private KeepAlive() {}

  /** For a driver that has no setting. It leaves keep-alive off, if that is what the user chose. */
  public static void shortenProbes(Socket socket, Connection owner) {
    try {
      set(socket, "TCP_KEEPIDLE", IDLE_SECONDS);
      set(socket, "TCP_KEEPINTERVAL", INTERVAL_SECONDS);
      set(socket, "TCP_KEEPCOUNT", PROBES);
    } catch (ReflectiveOperationException | RuntimeException e) {
      // A socket that was closed meanwhile says nothing about the JVM.
      if (!socket.isClosed()) {
        DriverInternals.warnOnce(
            "This JVM cannot time the keep-alive probes of "
                + owner.getClass().getName()
                + ", so the system's timing applies. A firewall may drop a quiet connection before the first probe.");
      }
    }
  }

  /** These classes are outside Java 8's API, and hidden from a plugin's class loader. */
  private static void set(Socket socket, String name, int value)
      throws ReflectiveOperationException {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    Object option = system.loadClass("jdk.net.ExtendedSocketOptions").getField(name).get(null);
    try {
      Socket.class
          .getMethod("setOption", SocketOption.class, Object.class)
          .invoke(socket, option, value);
    } catch (NoSuchMethodException onJava8) {
      system
          .loadClass("jdk.net.Sockets")
          .getMethod("setOption", Socket.class, SocketOption.class, Object.class)
          .invoke(null, socket, option, value);
    }
  }
}
