package sluice.api;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorsTest {
  @ParameterizedTest
  @ValueSource(strings = {"*", "null", "app.example", "https://*.example", "https://a.example/app"})
  void whatIsNoOriginStopsTheStart(String origin) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Cors(List.of(origin)))
        .withMessageStartingWith("sluice.http.cors-origins");
  }
}
