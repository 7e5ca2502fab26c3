import { url } from "../api.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Card } from "../ui/page.js";
import { cause, ErrorGroups } from "./error-groups.js";
import { Records } from "./records.js";

/** @typedef {import('./types.js').Filter} Filter */

/**
 * @typedef {object} ErrorsProps
 * @property {import('./types.js').Job} job
 * @property {unknown} beat
 * @property {Filter} filter
 * @property {boolean} rejectsAreFree whether no other job has loaded them
 * @property {(filter: Filter) => void} onFilter
 * @property {(job: import('./types.js').Job) => void} onStarted
 */

/** @param {ErrorsProps} props */
export function Errors(props) {
  const { job, beat, filter, onFilter } = props;
  const narrowed = [
    filter.chunk !== undefined && `Chunk ${Number(filter.chunk) + 1}`,
    filter.column !== undefined && `Column “${filter.column}”`,
    filter.code !== undefined && cause(filter.code),
  ].filter(Boolean);
  const actions = html`
    ${narrowed.length > 0 && html`<button type="button" class="small" onClick=${() => onFilter({})}>Show all</button>`}
    <a
      class="button small"
      download
      href=${url(["jobs", job.id, "errors"], { ...filter, format: "csv" })}
    >
      <${Icon} name="download" />List of errors
    </a>
  `;
  const hint = html`<span role="status">${narrowed.length > 0 ? `Only: ${narrowed.join(" · ")}` : "Each as it stands in the file, with its bad cells marked."}</span>`;
  return html`
    <${Card}
      title="What went wrong"
      hint="Errors in the whole file, by column and cause. Choose one to see its rows."
    >
      <${ErrorGroups} ...${props} />
    <//>
    <${Card} title="Rejected rows" hint=${hint} actions=${actions}>
      <${Records} job=${job} beat=${beat} filter=${filter} />
    <//>
  `;
}
