package dev.isochron.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Offers Nashorn where Java 8 had it, in the parent of the system class loader. CDAP shows plugins
 * all that is there, so Nashorn's ASM is kept out of sight: a plugin may have its own.
 */
final class ScriptEngineLoader extends ClassLoader {
  private static final String FACTORIES = "META-INF/services/javax.script.ScriptEngineFactory";
  private static final String PACKAGE = "org.openjdk.nashorn.";
  private static final String MIRROR = PACKAGE + "api.scripting.ScriptObjectMirror";

  /** The JavaScript transform reads arrays through the {@code values()} of a type of this name. */
  private static final String JAVA_8_MIRROR = "jdk.nashorn.api.scripting.ScriptObjectMirror";

  static {
    registerAsParallelCapable();
  }

  private final Nashorn nashorn;

  ScriptEngineLoader(URL[] classPath) {
    super(getPlatformClassLoader());
    nashorn = new Nashorn(classPath);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith(PACKAGE) || name.equals(JAVA_8_MIRROR)) {
      return nashorn.loadClass(name);
    }
    throw new ClassNotFoundException(name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) throws IOException {
    if (!name.equals(FACTORIES)) {
      return Collections.emptyEnumeration();
    }
    // Plugins could not load the other engines on the class path, such as Scala's.
    return Collections.enumeration(
        Collections.list(nashorn.findResources(name)).stream()
            .filter(url -> url.getPath().contains("nashorn-core"))
            .toList());
  }

  /** Gives Nashorn's mirror its old name too, as an interface. */
  private static final class Nashorn extends URLClassLoader {
    Nashorn(URL[] classPath) {
      super(classPath, getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.equals(MIRROR) && !name.equals(JAVA_8_MIRROR)) {
        return super.findClass(name);
      }
      ClassWriter writer = new ClassWriter(0);
      (name.equals(MIRROR) ? mirror() : java8Mirror()).accept(writer);
      byte[] code = writer.toByteArray();
      return defineClass(name, code, 0, code.length);
    }

    private ClassNode mirror() throws ClassNotFoundException {
      ClassNode type = new ClassNode();
      try (InputStream in = getResourceAsStream(internal(MIRROR) + ".class")) {
        new ClassReader(in).accept(type, 0);
      } catch (IOException e) {
        throw new ClassNotFoundException(MIRROR, e);
      }
      type.interfaces.add(internal(JAVA_8_MIRROR));
      return type;
    }

    private static ClassNode java8Mirror() {
      ClassNode type = new ClassNode();
      type.visit(
          Opcodes.V1_8,
          Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE,
          internal(JAVA_8_MIRROR),
          null,
          "java/lang/Object",
          new String[] {"java/util/Map"});
      return type;
    }

    private static String internal(String name) {
      return name.replace('.', '/');
    }
  }
}
