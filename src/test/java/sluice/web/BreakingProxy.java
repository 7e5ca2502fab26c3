package sluice.web;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A network between the browser and Sluice that goes down after so many bytes, until mended. */
final class BreakingProxy implements AutoCloseable {
  private final ServerSocket door = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong sent = new AtomicLong();
  private final URI sluice;
  private volatile long limit;

  BreakingProxy(String sluiceUrl, long breakAfterBytes) throws IOException {
    sluice = URI.create(sluiceUrl);
    limit = breakAfterBytes;
    threads.submit(this::accept);
  }

  String baseUrl() {
    return "http://127.0.0.1:" + door.getLocalPort();
  }

  void mend() {
    limit = Long.MAX_VALUE;
  }

  /** All that has gone from the browser to Sluice. */
  long bytesSent() {
    return sent.get();
  }

  @Override
  public void close() throws IOException {
    door.close();
    threads.shutdown();
  }

  private Void accept() throws IOException {
    while (true) {
      Socket browser = door.accept();
      Socket server = new Socket(sluice.getHost(), sluice.getPort());
      threads.submit(() -> relay(browser, server, sent));
      threads.submit(() -> relay(server, browser, new AtomicLong()));
    }
  }

  private Void relay(Socket from, Socket to, AtomicLong count) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[64 * 1024];
      for (int n = in.read(buffer); n >= 0 && sent.get() < limit; n = in.read(buffer)) {
        to.getOutputStream().write(buffer, 0, n);
        count.addAndGet(n);
      }
    }
    return null;
  }
}
