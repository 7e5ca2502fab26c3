import { html } from "./html.js";
import { Icon } from "./icon.js";

/** @param {{address: string}} props */
export function CsvLink({ address }) {
  return html`<a class="button small" download href=${address}><${Icon} name="download" />Download CSV</a>`;
}
