import { count, isNumeric, typeName } from "../ui/format.js";
import { Grid } from "../ui/grid.js";
import { html } from "../ui/html.js";
import { ResultChart } from "./result-chart.js";

/**
 * A page of rows as a table and, given the columns that name a row, as a chart beside it.
 *
 * @param {import('../types.js').Result & {before: number, labels?: number[]}} props `before` counts the rows of earlier pages
 */
export function Result({ columns, items, before, labels }) {
  return html`
    <div class="result">
      ${labels && html`<${ResultChart} columns=${columns} items=${items} labels=${labels} />`}
      <div class="stack">
        <${Grid}
          label="Rows"
          corner="#"
          columns=${columns.map(({ name, type }) => ({ name, detail: typeName(type), numeric: isNumeric(type) }))}
          rows=${items.map((cells, i) => ({ label: count(before + i + 1), cells }))}
        />
      </div>
    </div>
  `;
}
