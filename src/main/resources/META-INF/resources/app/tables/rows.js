import { url } from "../api.js";
import { Result } from "../chart/result.js";
import { CsvLink } from "../ui/csv-link.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { usePages } from "../ui/use-pages.js";
import { isSummary, parametersOf, questionOf } from "./question.js";

/** @typedef {import('../types.js').Result & {before: number, address: string}} RowsPage */

const ROWS_A_PAGE = 50;

/** @param {import('./table.js').TabProps} props */
export function Rows({ path, question, children }) {
  const asked = parametersOf(question);
  const { page, pager } = usePages(
    "Rows",
    url([...path, "rows"], { ...asked, limit: ROWS_A_PAGE }),
  );
  const actions = html`
    <button type="button" class="small" onClick=${page.reload}>Refresh</button>
    ${!page.error && html`<${CsvLink} address=${url([...path, "rows"], { ...asked, format: "csv" })} />`}
  `;
  return html`
    <${Card} title="Rows" actions=${actions}>
      ${children}
      <div class="stack" aria-busy=${page.loading}>
        <${Loaded} of=${page}>${sheet}<//>
        ${!page.error && pager}
      </div>
    <//>
  `;
}

/** @param {RowsPage} page */
function sheet({ columns, items, before, address }) {
  // While the next answer is on its way, this page still answers the last question.
  const question = questionOf(new URL(address, location.href).searchParams);
  if (before + items.length === 0) return html`<${NoRows} question=${question} />`;
  const labels = isSummary(question) ? [...question.groups.keys()] : undefined;
  return html`<${Result} columns=${columns} items=${items} before=${before} labels=${labels} />`;
}

/** @param {{question: import('./question.js').Question}} props */
export function NoRows({ question }) {
  return html`<${Empty} title=${question.filters.length > 0 ? "No row matches" : "No rows yet"} />`;
}
