import { useState } from "preact/hooks";
import { get } from "../api.js";
import { count, isNumeric, typeName } from "../ui/format.js";
import { Grid } from "../ui/grid.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { Pager } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";

/**
 * @typedef {object} RowPage
 * @property {import('../types.js').TableColumn[]} columns
 * @property {(string | null)[][]} items
 * @property {string | null} next
 * @property {Step[]} trail the way to this page, since a cursor leads only forwards
 */

/** @typedef {{address: string, rowsBefore: number}} Step */

const ROWS_A_PAGE = 50;

/** @param {{address: string}} props */
export function Rows({ address }) {
  const [wanted, setWanted] = useState([
    { address: `${address}?limit=${ROWS_A_PAGE}`, rowsBefore: 0 },
  ]);
  const page = useLoad(
    async (signal) => ({
      ...(await get(wanted[wanted.length - 1].address, signal)),
      trail: wanted,
    }),
    [wanted],
  );

  /** @param {RowPage} shown */
  function sheet({ columns, items, next, trail }) {
    const { rowsBefore } = trail[trail.length - 1];
    const last = rowsBefore + items.length;
    if (last === 0) return html`<${Empty} title="No rows yet" />`;
    return html`
      <${Grid}
        label="Rows"
        corner="#"
        columns=${columns.map(({ name, type }) => ({ name, detail: typeName(type), numeric: isNumeric(type) }))}
        rows=${items.map((cells, i) => ({ label: count(rowsBefore + i + 1), cells }))}
      />
      <${Pager}
        label="Rows"
        status="Rows ${count(rowsBefore + 1)}–${count(last)}"
        onPrevious=${trail.length > 1 ? () => setWanted(trail.slice(0, -1)) : null}
        onNext=${next ? () => setWanted([...trail, { address: next, rowsBefore: last }]) : null}
      />
    `;
  }

  return html`
    <${Card}
      title="Rows"
      actions=${html`<button type="button" class="small" onClick=${page.reload}>Refresh</button>`}
    >
      <div class="stack table-rows" aria-busy=${page.loading}>
        <${Loaded} of=${page}>${sheet}<//>
      </div>
    <//>
  `;
}
