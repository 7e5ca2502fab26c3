package sluice.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds each request's caller, and turns it away if there are keys and it has none of them. */
final class KeyCheck implements Handler<RoutingContext> {
  private static final Set<String> OPEN =
      Set.of("/q/health", "/q/health/live", "/q/health/ready", "/q/health/started");

  private static final Pattern KEY_SETTING =
      Pattern.compile("SLUICE_KEYS_(.+)_(SECRET|ROLE|MAIL_TO|MAIL_OUTCOMES)(_\\d+_)?");

  /** Digests have one length, and HashCode compares them in constant time. */
  private record Known(HashCode digest, Caller caller) {}

  private final List<Known> keys = new ArrayList<>();

  KeyCheck(KeySettings settings, Iterable<String> allSettings) {
    settings.byName().forEach(this::add);
    List<String> names = settings.byName().keySet().stream().map(KeyCheck::asVariable).toList();
    allSettings.forEach(setting -> requireUnderstood(setting, names));
  }

  /** Quarkus passes over a variable that it cannot place, which could leave Sluice open. */
  private static void requireUnderstood(String setting, List<String> keyNames) {
    String variable = asVariable(setting);
    Matcher parts = KEY_SETTING.matcher(variable);
    if (variable.matches("SLUICE_KEYS?(_.*)?")
        && !(parts.matches() && keyNames.contains(parts.group(1)))) {
      throw new IllegalArgumentException(
          variable
              + " is no setting of a key. In a variable, a key's name is one word, as in SLUICE_KEYS_NIGHTLY_SECRET.");
    }
  }

  private static String asVariable(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_");
  }

  private void add(String name, KeySettings.Key key) {
    String setting = "sluice.keys." + name;
    if (!key.secret().matches("[!-~]{16,}") || find(key.secret()) != null) {
      throw new IllegalArgumentException(
          setting
              + ".secret takes 16 or more ASCII characters, with no space, that no other key has.");
    }
    keys.add(
        new Known(
            digest(key.secret()),
            new Caller(
                "key:" + name, key.role(), Scope.of(setting, key.connections(), key.tables()))));
  }

  @Override
  public void handle(RoutingContext context) {
    String header = context.request().getHeader(HttpHeaders.AUTHORIZATION);
    Caller caller =
        keys.isEmpty()
            ? new Caller(null, Role.ADMIN, Scope.ALL)
            : find(secret(Objects.requireNonNullElse(header, "")));
    if (caller != null) {
      caller.attachTo(context);
    } else if (!OPEN.contains(context.request().path())) {
      // This makes a browser ask for the key, and send it with the web app's requests.
      context.response().putHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Sluice\"");
      Problem.of(
              401,
              "unauthorized",
              "Send an API key as \"Authorization: Bearer <key>\". In a browser, it is the password.")
          .send(context);
      return;
    }
    context.next();
  }

  private static String secret(String header) {
    String[] parts = header.strip().split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return parts[1];
    }
    BaseEncoding base64 = BaseEncoding.base64();
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic") && base64.canDecode(parts[1])) {
      String login = new String(base64.decode(parts[1]), ISO_8859_1);
      return login.substring(login.indexOf(':') + 1);
    }
    return "";
  }

  private @Nullable Caller find(String secret) {
    HashCode sent = digest(secret);
    Caller found = null;
    for (Known key : keys) {
      if (key.digest().equals(sent)) {
        found = key.caller();
      }
    }
    return found;
  }

  private static HashCode digest(String secret) {
    return Hashing.sha256().hashString(secret, ISO_8859_1);
  }
}
