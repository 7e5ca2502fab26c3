package sluice.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import org.junit.jupiter.api.Test;

class RightsIT extends KeyedCase {

  @Test
  void aReadKeyIsOfferedNothingThatChangesAnything() {
    load("table=audited", "id,price\n1,10\n");
    String job = start("table=audited&maxErrors=0", "id,price\n2,n/a\n");
    api()
        .contentType("application/json")
        .body("{\"fields\": [{\"name\": \"price\"}]}")
        .put("/v1/schemas/audited");
    visitAs("auditor", "/");
    assertThat(role(AriaRole.HEADING, "Jobs")).isVisible();
    assertThat(link("Import")).isHidden();

    page.navigate("/#/jobs/" + job);
    assertThat(page.getByText("needs a key with the role load")).isVisible();
    assertThat(button("Try again")).isHidden();
    assertThat(page.locator(".suggestions")).hasCount(0);

    page.navigate("/#/schemas/audited");
    assertThat(role(AriaRole.GROUP, "Fields")).containsText("price");
    assertThat(page.locator("main :is(button, input, a.button)")).hasCount(0);

    page.navigate("/#/feeds");
    assertThat(role(AriaRole.REGION, "drops")).isVisible();
    assertThat(button("Run now")).isHidden();
  }

  @Test
  void aLoadKeyIsNotOfferedToReplaceRowsOrSaveASchema() {
    load("table=kept_rows", "id\n1\n");
    String replacing = start("table=kept_rows&mode=replace", "id\nx\n");
    visitAs("clerk", "/#/jobs/" + replacing);
    assertThat(link("Change the set-up")).isVisible();
    assertThat(button("Try again")).isHidden();

    drop("kept_rows.csv", "id\n2\n");

    assertThat(role(AriaRole.RADIO, "Replace all rows Needs a key with the role admin"))
        .isDisabled();
    assertThat(command()).isVisible();
    assertThat(button("Save as a schema")).isHidden();
  }
}
