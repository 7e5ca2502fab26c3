import { useState } from "preact/hooks";
import { Field, Select } from "../ui/field.js";
import { isNumeric } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Bars } from "./bars.js";
import { brief } from "./numbers.js";
import { Value } from "./value.js";

/**
 * A chart of a result's rows: a bar for each, or its figures if one row has nothing to label it.
 * Without a column of numbers there is none.
 *
 * @param {import('../types.js').Result & {labels: number[]}} props `labels` are the columns that name a row
 */
export function ResultChart({ columns, items, labels }) {
  const [chosen, choose] = useState("");
  const measures = columns
    .map((column, at) => ({ ...column, at }))
    .filter(({ type, at }) => isNumeric(type) && !labels.includes(at));
  const measure = measures.find(({ at }) => String(at) === chosen) ?? measures.at(-1);
  if (!measure) return null;

  if (labels.length === 0 && items.length === 1) {
    return html`
      <dl class="figures chart" aria-label="Figures">
        ${measures.map(({ name, at }) => {
          const value = items[0]?.[at] ?? null;
          return html`<div><dt>${name}</dt><dd><${Value} of=${value && brief(value)} /></dd></div>`;
        })}
      </dl>
    `;
  }

  const by = labels.map((at) => columns[at]?.name).join(", ");
  const title = by ? `${measure.name} by ${by}` : measure.name;
  const bars = items.map((cells) => ({
    label: labels.map((at, i) => html`${i > 0 && " · "}<${Value} of=${cells[at] ?? null} />`),
    value: cells[measure.at] ?? null,
  }));
  return html`
    <section class="chart stack" aria-label="Chart">
      <header class="card-head">
        <h3>${title}</h3>
        ${
          measures.length > 1 &&
          html`
            <${Field} label="Chart of">
              <${Select}
                value=${String(measure.at)}
                options=${measures.map(({ name, at }) => [String(at), name])}
                onChange=${choose}
              />
            <//>
          `
        }
      </header>
      <div class="scroll" role="group" aria-label="Bars" tabindex="0">
        <${Bars} label=${title} bars=${bars} />
      </div>
    </section>
  `;
}
