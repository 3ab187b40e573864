package dev.isochron.sandbox;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;

/** The sandbox's system class loader: CDAP casts that to {@link URLClassLoader}, as on Java 8. */
public final class ClassPathLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** The JVM passes its application loader, which is left out so that no class is loaded twice. */
  public ClassPathLoader(ClassLoader applicationLoader) throws MalformedURLException {
    super(classPath(), new ScriptEngineLoader(classPath()));
  }

  /** The JVM calls this for an agent's JAR. Ours holds only a manifest. */
  void appendToClassPathForInstrumentation(String jar) {}

  private static URL[] classPath() throws MalformedURLException {
    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < entries.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    return urls;
  }
}
