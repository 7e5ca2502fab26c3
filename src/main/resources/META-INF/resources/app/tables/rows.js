import { count, isNumeric, typeName } from "../ui/format.js";
import { Grid } from "../ui/grid.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { usePages } from "../ui/use-pages.js";

const ROWS_A_PAGE = 50;

/** @param {{address: string}} props */
export function Rows({ address }) {
  const { page, pager } = usePages("Rows", `${address}?limit=${ROWS_A_PAGE}`);
  return html`
    <${Card}
      title="Rows"
      actions=${html`<button type="button" class="small" onClick=${page.reload}>Refresh</button>`}
    >
      <div class="stack table-rows" aria-busy=${page.loading}>
        <${Loaded} of=${page}>${sheet}<//>
        ${pager}
      </div>
    <//>
  `;
}

/** @param {{columns: import('../types.js').TableColumn[], items: (string | null)[][], before: number}} page */
function sheet({ columns, items, before }) {
  if (before + items.length === 0) return html`<${Empty} title="No rows yet" />`;
  return html`
    <${Grid}
      label="Rows"
      corner="#"
      columns=${columns.map(({ name, type }) => ({ name, detail: typeName(type), numeric: isNumeric(type) }))}
      rows=${items.map((cells, i) => ({ label: count(before + i + 1), cells }))}
    />
  `;
}
