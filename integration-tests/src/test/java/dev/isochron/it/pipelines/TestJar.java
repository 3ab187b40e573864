package dev.isochron.it.pipelines;

import dev.isochron.cli.cdap.BundledDriver;
import dev.isochron.it.servers.Product;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** A JAR of test classes, for CDAP. */
public final class TestJar {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JarOutputStream jar;
  private final Set<String> names = new HashSet<>();

  /** CDAP looks for plugins in the exported packages. */
  public TestJar(String exports) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (!exports.isEmpty()) {
      manifest.getMainAttributes().putValue("Export-Package", exports);
    }
    jar = new JarOutputStream(bytes, manifest);
    jar.setLevel(Deflater.NO_COMPRESSION);
  }

  /** With its subpackages. */
  TestJar withPackageOf(Class<?> type) throws IOException {
    Path classes = Path.of("target", "test-classes");
    try (Stream<Path> files =
        Files.walk(classes.resolve(type.getPackageName().replace('.', '/')))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        add(classes.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return this;
  }

  public TestJar withDriverOf(Product product) throws IOException {
    Path library =
        BundledDriver.all().stream()
            .filter(driver -> driver.name().equals(product.driverName()))
            .findFirst()
            .orElseThrow()
            .jar();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(library))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (!entry.isDirectory() && !entry.getName().startsWith("META-INF/")) {
          add(entry.getName(), in.readAllBytes());
        }
      }
    }
    return this;
  }

  private void add(String name, byte[] content) throws IOException {
    if (names.add(name)) {
      jar.putNextEntry(new JarEntry(name));
      jar.write(content);
    }
  }

  public byte[] toBytes() throws IOException {
    jar.close();
    return bytes.toByteArray();
  }
}
