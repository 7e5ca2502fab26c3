import { url } from "../api.js";
import { Bars } from "../chart/bars.js";
import { Histogram } from "../chart/histogram.js";
import { Share } from "../chart/share.js";
import { Value } from "../chart/value.js";
import { Facts } from "../ui/facts.js";
import { count, plural, typeName } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { Loaded } from "../ui/states.js";
import { usePages } from "../ui/use-pages.js";
import { parametersOf } from "./question.js";
import { NoRows } from "./rows.js";

/**
 * @typedef {object} ColumnProfile
 * @property {string} name
 * @property {string} type
 * @property {number} nulls
 * @property {number | null} distinct
 * @property {string | null} min
 * @property {string | null} max
 * @property {{value: string, count: number}[]} commonest
 * @property {import('../chart/histogram.js').Bin[]} histogram
 */

const COLUMNS_A_PAGE = 12;

/** @param {import('./table.js').TabProps} props */
export function Profile({ path, question, children }) {
  const address = url([...path, "profile"], { ...parametersOf(question), limit: COLUMNS_A_PAGE });
  const { page, pager } = usePages("Columns", address);
  /** @param {{rows: number, items: ColumnProfile[]}} profile */
  const tiles = ({ rows, items }) =>
    rows === 0
      ? html`<${NoRows} question=${question} />`
      : html`
          <p class="muted" role="status">${`Counted over ${plural(rows, "row")}.`}</p>
          <div class="profile">
            ${items.map((column) => html`<${Tile} key=${column.name} column=${column} rows=${rows} />`)}
          </div>
        `;
  return html`
    <${Card} title="Profile">
      ${children}
      <div class="stack" aria-busy=${page.loading}>
        <${Loaded} of=${page} label="Reading every row…">${tiles}<//>
        ${!page.error && pager}
      </div>
    <//>
  `;
}

/** @param {{column: ColumnProfile, rows: number}} props */
function Tile({ column, rows }) {
  const { name, nulls, distinct, min, max, commonest, histogram } = column;
  const spread = histogram.length > 1;
  // Some of many values that each occur once would say nothing.
  const unique = commonest[0]?.count === 1 && (spread || commonest.length !== distinct);
  const common = commonest.length > 0 && !unique;
  const many = min !== null && "Over 1,000";
  const facts = {
    Nulls: count(nulls),
    "Different values": distinct === null ? many : count(distinct),
    Lowest: min !== null && html`<${Value} of=${min} />`,
    Highest: max !== null && html`<${Value} of=${max} />`,
  };
  const bars = commonest.map((each) => ({
    label: html`<${Value} of=${each.value} />`,
    value: String(each.count),
  }));
  return html`
    <section class="stack" aria-label=${name}>
      <header>
        <div class="card-head">
          <h3>${name}</h3>
          <small>${`${typeName(column.type)} · ${filled(rows - nulls, rows)} filled`}</small>
        </div>
        <${Share} part=${rows - nulls} whole=${rows} />
      </header>
      <${Facts} of=${facts} />
      ${spread && html`<${Histogram} label=${`Spread of ${name}`} bins=${histogram} />`}
      ${unique && html`<small>No value occurs twice.</small>`}
      ${
        common &&
        html`
          <details open=${!spread}>
            <summary>Commonest values</summary>
            <${Bars} label=${`Commonest values of ${name}`} bars=${bars} />
          </details>
        `
      }
    </section>
  `;
}

/**
 * Rounded down, so that only a column without a null is 100% filled.
 *
 * @param {number} part
 * @param {number} whole
 */
function filled(part, whole) {
  const percent = Math.floor((part * 100) / whole);
  return percent === 0 && part > 0 ? "under 1%" : `${percent}%`;
}
