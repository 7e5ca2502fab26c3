package sluice.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import io.restassured.path.json.JsonPath;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The steps of an import, as a person takes them. */
abstract class ImportCase extends BrowserCase {

  /** Drops a file on the first page, and waits for its preview. */
  void drop(String name, String csv) {
    page.navigate("/");
    JSHandle dragged =
        page.evaluateHandle(
            """
            ([name, csv]) => {
              const dragged = new DataTransfer();
              dragged.items.add(new File([csv], name));
              return dragged;
            }
            """,
            List.of(name, csv));
    page.getByText("Drop a CSV file here").dispatchEvent("drop", Map.of("dataTransfer", dragged));
    assertThat(firstRows()).isVisible();
  }

  void pick(String name, byte[] bytes) {
    page.navigate("/");
    page.getByLabel("Choose a file").setInputFiles(new FilePayload(name, "text/csv", bytes));
  }

  Locator firstRows() {
    return role(AriaRole.GROUP, "First rows");
  }

  Locator headings() {
    return firstRows().locator("thead .cell");
  }

  Locator bar() {
    return role(AriaRole.REGION, "Start the import");
  }

  Locator command() {
    return role(AriaRole.GROUP, "curl command");
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  void choose(String tile) {
    page.getByRole(AriaRole.RADIO, new Page.GetByRoleOptions().setName(tile)).click();
  }

  /** The job whose page the browser goes to, once it has ended. */
  JsonPath endedJob() {
    assertThat(page).hasURL(Pattern.compile("#/jobs/"));
    return api().get("/v1/jobs/{id}?wait=120", lastSegment()).jsonPath();
  }

  /** The id of the file or job on show. */
  String lastSegment() {
    return (String) page.evaluate("location.hash.split('/').pop()");
  }

  List<List<String>> rowsOf(String table) {
    return table(table).getList("items");
  }

  JsonPath table(String table) {
    return api().get("/v1/connections/default/tables/{table}/rows", table).jsonPath();
  }
}
