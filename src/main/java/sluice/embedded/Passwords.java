package sluice.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The roles' generated passwords, in an owner-only file that psql reads as its PGPASSFILE. */
final class Passwords {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Passwords() {}

  static void generate(Path file) throws IOException {
    Files.deleteIfExists(file);
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.write(file, Arrays.stream(Role.values()).map(role -> key(role) + random()).toList());
    Folders.sync(file);
  }

  static Map<Role, String> read(Path file) throws IOException {
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    Map<Role, String> passwords = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      String line =
          lines.stream()
              .filter(candidate -> candidate.startsWith(key(role)))
              .findFirst()
              .orElseThrow(() -> missing(role, file));
      passwords.put(role, line.substring(key(role).length()));
    }
    return passwords;
  }

  private static String key(Role role) {
    return EmbeddedPostgres.HOST + ":*:*:" + role.sqlName() + ":";
  }

  private static String random() {
    byte[] bytes = new byte[24];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private static EmbeddedException missing(Role role, Path file) {
    return new EmbeddedException(
        "The password of the role %s is missing from %s. Restore that file from a backup."
            .formatted(role.sqlName(), file));
  }
}
