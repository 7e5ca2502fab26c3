import { useState } from "preact/hooks";
import { getBlob, send, upload, url } from "../api.js";
import { hasRole } from "../session/state.js";
import { Field, valueOf } from "../ui/field.js";
import { plural } from "../ui/format.js";
import { html } from "../ui/html.js";
import { RetryButton } from "./retry-button.js";
import { setUpOf } from "./set-up.js";
import { StartButton } from "./start-button.js";
import { hasEnded, isImport, mayRetry, mayReuseFile, nameOf } from "./state.js";

/** @typedef {import('./types.js').Job} Job */
/** @typedef {import('../types.js').Suggestion & {job: import('./types.js').FileJob, look: string, onStarted: (job: Job) => void}} Offer */

/** All that a retry may change once some of the file is committed. */
const AFTER_COMMIT = ["maxErrors", "force"];

/**
 * A button for each suggestion. None of them takes a loaded row to the same table again: a job that
 * has committed rows can only go on, load its rejects, or load into a new table.
 *
 * @param {object} props
 * @param {Job} props.job
 * @param {{suggestions?: import('../types.js').Suggestion[]}} props.of
 * @param {boolean} [props.forRejects] whether they would mend rejects that are still to be loaded
 * @param {(job: Job) => void} props.onStarted
 */
export function Suggestions({ job, of: { suggestions = [] }, forRejects, onStarted }) {
  /** @param {import('./types.js').Options} options */
  function way(options) {
    const goesOn =
      job.retry === "resume" && Object.keys(options).every((name) => AFTER_COMMIT.includes(name));
    if (job.retry === "afresh" || goesOn) return mayRetry(job) ? RetryButton : null;
    if (forRejects && job.state === "partial") return RejectsButton;
    return isImport(job) && mayReuseFile(job) && !job.rejectsOf ? NewTableButton : null;
  }
  if (!hasEnded(job) || suggestions.length === 0 || !hasRole("load")) return null;
  return html`
    <div class="row suggestions">
      ${suggestions.map((suggestion) => {
        const Button = way(suggestion.options);
        return (
          Button &&
          html`<${Button} ...${suggestion} job=${job} look="small" onStarted=${onStarted} />`
        );
      })}
    </div>
  `;
}

/** @param {Offer} props */
function RejectsButton({ job, options, ...button }) {
  async function start() {
    const rejects = new File([await getBlob(job.links.rejects)], `Rejects of ${nameOf(job)}`);
    return upload(url(["jobs", job.id, "rejects"], options), rejects);
  }
  const question = {
    title: "Try the rejected rows again?",
    confirm: "Load the rejected rows",
    children: html`
      <p>
        ${button.label}, and load the ${plural(job.rows.rejected, "rejected row")} as a new job. The
        rows that have loaded stay as they are.
      </p>
    `,
  };
  return html`<${StartButton} ...${button} start=${start} question=${question} />`;
}

/** @param {Offer} props */
function NewTableButton({ job, options, ...button }) {
  const [table, setTable] = useState(`${job.table}_2`);
  const start = () =>
    send("POST", url(["jobs"]), {
      ...setUpOf(job),
      ...options,
      fileId: job.file.id,
      table,
      mode: "create",
    });
  const question = {
    title: button.label,
    confirm: "Load into a new table",
    children: html`
      <p>
        This job’s rows are already in <strong>${job.table}</strong>. So that none is there twice,
        the file is loaded again into a new table.
      </p>
      <${Field} label="New table">
        <input
          required
          value=${table}
          onInput=${(/** @type {Event} */ event) => setTable(valueOf(event))}
        />
      <//>
    `,
  };
  return html`<${StartButton} ...${button} start=${start} question=${question} />`;
}
