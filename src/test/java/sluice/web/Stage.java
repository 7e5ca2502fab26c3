package sluice.web;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.SluiceProcess;

/** The one packaged Sluice and the one Chromium that all browser tests share. */
final class Stage implements AutoCloseable {
  private static final List<String> NO_BACKGROUND_TRAFFIC =
      List.of(
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-quic",
          "--no-first-run");

  private final Path dataDir;
  private final SluiceProcess sluice;
  private final Playwright playwright;
  private final Browser browser;

  Stage(Path chromium) {
    try {
      dataDir = Files.createTempDirectory("sluice-web-").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium)
                    .setArgs(NO_BACKGROUND_TRAFFIC));
    sluice =
        new SluiceProcess(dataDir)
            .setting("sluice.feeds.drops.folder", inbox())
            .setting("sluice.feeds.drops.cron", "0 0 29 2 *")
            .setting("sluice.feeds.drops.settle", "100ms")
            .setting("sluice.feeds.drops.options.table", "dropped")
            .setting("sluice.feeds.drops.options.max-errors", 0)
            .start();
  }

  static Optional<Path> findChromium() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(
            folder ->
                Stream.of("chromium", "chromium-browser", "google-chrome")
                    .map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  String baseUrl() {
    return sluice.baseUrl();
  }

  /** The folder of the feed {@code drops}, whose schedule leaves it to the tests to run it. */
  Path inbox() {
    return dataDir.resolve("inbox");
  }

  /** A visitor with no history and no storage. */
  BrowserContext newVisitor() {
    return browser.newContext(
        new Browser.NewContextOptions()
            .setBaseURL(baseUrl())
            .setLocale("en-US")
            .setViewportSize(1280, 800));
  }

  @Override
  public void close() throws IOException {
    try (sluice) {
      playwright.close();
    }
    MoreFiles.deleteRecursively(dataDir, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
