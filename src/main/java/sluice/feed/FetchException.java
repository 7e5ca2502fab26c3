package sluice.feed;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpTimeoutException;
import javax.net.ssl.SSLException;

/** Why a download failed, in Sluice's own words: a library's or a server's may quote the URL. */
final class FetchException extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean mayPass;

  FetchException(String message, boolean mayPass) {
    super(message);
    this.mayPass = mayPass;
  }

  static FetchException of(Throwable fault) {
    if (fault instanceof HttpTimeoutException) {
      return new FetchException("The server did not answer within the feed's timeout.", true);
    }
    if (fault instanceof ConnectException) {
      return new FetchException("The server is unknown, or refused the connection.", true);
    }
    if (fault instanceof SSLException) {
      return new FetchException("The TLS connection failed. Check the certificate.", true);
    }
    return new FetchException("The download broke off.", true);
  }

  static FetchException status(int status) {
    return new FetchException(
        "The server answered with HTTP status " + status + ".",
        status == 408 || status == 429 || status >= 500);
  }

  boolean mayPass() {
    return mayPass;
  }
}
