package dev.isochron.cli.cdap;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.regex.Pattern;

/** The path by which CDAP knows its folder. It stores that path, and takes it for a URI. */
final class CdapFolder {
  private static final Pattern VALID_IN_A_URI = Pattern.compile("[\\w/.~-]+");

  private CdapFolder() {}

  static Path in(Home home) throws IOException {
    Path folder = home.subfolder("cdap").toRealPath();
    Path origin = folder.resolve("origin");
    if (!Files.exists(origin)) {
      Files.writeString(origin, folder.toString());
    }
    String createdAt = Files.readString(origin);
    if (!createdAt.equals(folder.toString())) {
      throw new CliException(
          "This home was made at %s, and CDAP's data in it names that path. Move it back, or use a new --home."
              .formatted(Path.of(createdAt).getParent()));
    }
    return VALID_IN_A_URI.matcher(createdAt).matches() ? folder : plainLinkTo(folder);
  }

  /** CDAP takes the paths of its own JARs for URIs too, so it reaches them through its folder. */
  static Path link(Path folder, Path sandbox) throws IOException {
    if (VALID_IN_A_URI.matcher(sandbox.toString()).matches()) {
      return sandbox;
    }
    Path link = folder.resolve("sandbox");
    Files.deleteIfExists(link);
    return Files.createSymbolicLink(link, sandbox);
  }

  /** Removes the link, if the path is one. */
  static void release(Path folder) throws IOException {
    if (Files.isSymbolicLink(folder)) {
      Files.delete(folder);
      Files.delete(folder.getParent());
    }
  }

  /** The same link every time, in a folder that only the home's owner can change. */
  private static Path plainLinkTo(Path folder) throws IOException {
    UUID name = UUID.nameUUIDFromBytes(folder.toString().getBytes(StandardCharsets.UTF_8));
    Path parent = Path.of(System.getProperty("java.io.tmpdir"), "isochron-" + name);
    try {
      Files.createDirectory(
          parent,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (FileAlreadyExistsException e) {
      if (!Files.getOwner(parent, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
        throw new CliException(
            parent + " belongs to another user. Remove it, or use another --home.", e);
      }
    }
    Path link = parent.resolve("cdap");
    Files.deleteIfExists(link);
    return Files.createSymbolicLink(link, folder);
  }
}
