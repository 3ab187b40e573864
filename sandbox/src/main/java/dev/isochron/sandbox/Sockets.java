package dev.isochron.sandbox;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import javax.annotation.Nullable;

/** This process's sockets, by their descriptors, which the JDK keeps to itself. */
final class Sockets {
  private final Method accept;
  private final Method localAddress;
  private final Method remoteAddress;
  private final Method close;
  private final Field number;

  Sockets() throws ReflectiveOperationException {
    Class<?> net = Class.forName("sun.nio.ch.Net");
    Class<?> descriptor = FileDescriptor.class;
    accept = net.getDeclaredMethod("accept", descriptor, descriptor, InetSocketAddress[].class);
    localAddress = net.getDeclaredMethod("localAddress", descriptor);
    remoteAddress = net.getDeclaredMethod("remoteAddress", descriptor);
    close = descriptor.getDeclaredMethod("close");
    number = descriptor.getDeclaredField("fd");
    AccessibleObject.setAccessible(
        new AccessibleObject[] {accept, localAddress, remoteAddress, close, number}, true);
  }

  int accept(FileDescriptor listener, FileDescriptor connection, InetSocketAddress[] peer)
      throws IOException {
    return (int) call(accept, null, listener, connection, peer);
  }

  InetSocketAddress localAddress(FileDescriptor socket) throws IOException {
    return (InetSocketAddress) call(localAddress, null, socket);
  }

  /** Leaves the descriptor object ready for the next connection. */
  void close(FileDescriptor socket) throws IOException {
    try {
      FileDescriptor copy = descriptor(number.getInt(socket));
      number.setInt(socket, -1);
      call(close, copy);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether this process holds the end at {@code local} of a connection to {@code remote}. */
  boolean hasOneBetween(InetSocketAddress local, InetSocketAddress remote) {
    String[] open = new File("/dev/fd").list();
    // From the top, since the low descriptors belong to hundreds of JARs.
    return open != null
        && Arrays.stream(open)
            .map(Integer::valueOf)
            .sorted(Comparator.reverseOrder())
            .anyMatch(each -> connects(descriptor(each), local, remote));
  }

  private boolean connects(FileDescriptor file, InetSocketAddress local, InetSocketAddress remote) {
    try {
      return local.equals(localAddress(file)) && remote.equals(call(remoteAddress, null, file));
    } catch (IOException notAConnectedSocket) {
      return false;
    }
  }

  private FileDescriptor descriptor(int value) {
    FileDescriptor descriptor = new FileDescriptor();
    try {
      number.setInt(descriptor, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return descriptor;
  }

  private static Object call(Method method, @Nullable Object target, Object... arguments)
      throws IOException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
