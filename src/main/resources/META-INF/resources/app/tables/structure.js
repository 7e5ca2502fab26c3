import { useState } from "preact/hooks";
import { href } from "../router.js";
import { Badge } from "../ui/badge.js";
import { typeName } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { paged } from "../ui/pager.js";

const COLUMNS_A_PAGE = 50;

/** @param {{connection: string, table: import('../types.js').Table}} props */
export function Structure({ connection, table: { columns, keys, foreignKeys } }) {
  const { start, end, pager } = paged(
    "Column details",
    columns.length,
    COLUMNS_A_PAGE,
    useState(0),
  );
  return html`
    <${Card} title="Columns">
      <div class="scroll" role="group" aria-label="Column details" tabindex="0">
        <table class="list">
          <thead>
            <tr>
              ${["Name", "Type", "In the database", "In a file"].map((heading) => html`<th scope="col">${heading}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${columns.slice(start, end).map(columnRow)}
          </tbody>
        </table>
      </div>
      ${pager}
    <//>
    <${Card}
      title="Keys"
      hint=${keys.length + foreignKeys.length === 0 && "There are none, so the same row can be there twice."}
    >
      ${keys.map(
        (key) => html`
          <p class="row">
            <${Badge} tone="info">${key.primary ? "Primary key" : "Unique"}<//>
            <strong>${key.columns.join(", ")}</strong>
          </p>
        `,
      )}
      ${foreignKeys.map(
        (key) => html`
          <p class="row">
            <${Badge}>Reference<//>
            <strong>${key.columns.join(", ")}</strong>
            <span class="muted">must be found in</span>
            <a href=${href(["tables", connection, key.table])}>${key.table}</a>
            <span>(${key.references.join(", ")})</span>
          </p>
        `,
      )}
    <//>
  `;
}

/** @param {import('../types.js').TableColumn} column */
function columnRow({ name, type, nativeType, nullable, required, computed }) {
  const need = required ? "Required" : "Optional";
  return html`
    <tr>
      <th scope="row">${name}</th>
      <td>${typeName(type)}</td>
      <td><code>${nativeType}${nullable ? "" : " not null"}</code></td>
      <td class=${required ? undefined : "muted"}>
        ${computed ? "Filled in by the database" : need}
      </td>
    </tr>
  `;
}
