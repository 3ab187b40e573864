package dev.isochron.sandbox;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes every port of this JVM but the API's drop connections from other processes. CDAP's
 * authentication ends at its router: the services behind that believe whoever calls them.
 */
final class PortGuard {
  private static final String NET = "sun/nio/ch/Net";
  private static final String BRIDGE = "sun/nio/ch/GuardedNet";

  /** Channels and plain server sockets. Both get each connection from {@code Net.accept}. */
  private static final List<String> LISTENERS =
      List.of("sun.nio.ch.ServerSocketChannelImpl", "sun.nio.ch.NioSocketImpl");

  private static final MethodType ACCEPT =
      MethodType.methodType(
          int.class, FileDescriptor.class, FileDescriptor.class, InetSocketAddress[].class);

  private final Sockets sockets;
  private final int apiPort;

  private PortGuard(Sockets sockets, int apiPort) {
    this.sockets = sockets;
    this.apiPort = apiPort;
  }

  static void install(Instrumentation jvm, int apiPort)
      throws ReflectiveOperationException, UnmodifiableClassException {
    MethodHandle guard =
        MethodHandles.lookup().bind(new PortGuard(new Sockets(), apiPort), "accept", ACCEPT);
    MethodHandles.privateLookupIn(Class.forName(NET.replace('/', '.')), MethodHandles.lookup())
        .defineClass(bridge())
        .getField("guard")
        .set(null, guard);
    for (String listener : LISTENERS) {
      Class<?> loaded = Class.forName(listener);
      AtomicBoolean isGuarded = new AtomicBoolean();
      jvm.addTransformer(Agent.rewriting(listener, method -> redirect(method, isGuarded)), true);
      jvm.retransformClasses(loaded);
      if (!isGuarded.get()) {
        throw new IllegalStateException("CDAP's ports cannot be kept private on this JDK.");
      }
    }
  }

  /** In place of {@code Net.accept}, which gives 1 for a connection and less for none. */
  int accept(FileDescriptor listener, FileDescriptor connection, InetSocketAddress[] peer)
      throws IOException {
    while (true) {
      int result = sockets.accept(listener, connection, peer);
      if (result <= 0) {
        return result;
      }
      InetSocketAddress local = sockets.localAddress(connection);
      if (local.getPort() == apiPort || sockets.hasOneBetween(peer[0], local)) {
        return result;
      }
      sockets.close(connection);
    }
  }

  private static MethodVisitor redirect(MethodVisitor method, AtomicBoolean isGuarded) {
    return new MethodVisitor(Opcodes.ASM9, method) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String type, boolean isInterface) {
        boolean accepts = owner.equals(NET) && name.equals("accept");
        isGuarded.compareAndSet(false, accepts);
        super.visitMethodInsn(opcode, accepts ? BRIDGE : owner, name, type, isInterface);
      }
    };
  }

  /** The JDK's classes cannot see ours, so they call a class of their own that holds a handle. */
  private static byte[] bridge() {
    int open = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    Type handle = Type.getType(MethodHandle.class);
    String type = ACCEPT.toMethodDescriptorString();
    ClassWriter bridge = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    bridge.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, BRIDGE, null, "java/lang/Object", null);
    bridge.visitField(open, "guard", handle.getDescriptor(), null, null);
    MethodVisitor accept = bridge.visitMethod(open, "accept", type, null, null);
    accept.visitFieldInsn(Opcodes.GETSTATIC, BRIDGE, "guard", handle.getDescriptor());
    for (int argument = 0; argument < ACCEPT.parameterCount(); argument++) {
      accept.visitVarInsn(Opcodes.ALOAD, argument);
    }
    accept.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, handle.getInternalName(), "invokeExact", type, false);
    accept.visitInsn(Opcodes.IRETURN);
    accept.visitMaxs(0, 0);
    return bridge.toByteArray();
  }
}
