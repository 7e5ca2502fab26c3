import { href } from "../router.js";
import { DropZone, useUpload } from "../ui/drop-zone.js";
import { plural } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Card } from "../ui/page.js";
import { Notice } from "../ui/states.js";
import { gotThrough } from "./state.js";

/** @typedef {import('./types.js').Job} Job */

/**
 * The way out and back in for rejected rows.
 *
 * @param {{job: Job, sequel?: Job, onStarted: (job: Job) => void}} props `sequel` has loaded them
 */
export function Rejects({ job, sequel, onStarted }) {
  const upload = useUpload(job.links.rejects, onStarted);
  const hint = job.dryRun
    ? "This was a dry run, so it is only checked."
    : "Only the rejected rows, so that none is loaded twice.";
  const zone = html`<${DropZone} upload=${upload} title="Drop the fixed file here" hint=${hint} />`;

  function wayBack() {
    if (job.retry === "resume")
      return html`<${Notice}
        >Load the rest of the file first. Then you can drop the fixed rows here.<//
      >`;
    if (!gotThrough(job)) {
      const where = job.rejectsOf
        ? html`drop the fixed file on
            <a href=${href(["jobs", job.rejectsOf])}>the earlier job</a> again`
        : html`correct the whole file and
            <a href=${href([], { connection: job.connection, table: job.table })}
              >import it again</a
            >`;
      return html`<${Notice}
        >This job loaded nothing, so its rejects alone would leave out the good rows. Instead,
        ${where}.<//
      >`;
    }
    if (!sequel) return zone;
    return html`
      <div class="stack">
        <${Notice} tone="good">
          These rejects have been sent back.
          <a href=${href(["jobs", sequel.id])}>See that job</a> for any that are left.
        <//>
        <details>
          <summary>Send another file</summary>
          <div class="stack">
            <${Notice} tone="warn"
              >Leave out the rows that you have sent before, or they may be in the table twice.<//
            >
            ${zone}
          </div>
        </details>
      </div>
    `;
  }

  return html`
    <${Card} title="Fix the rejects">
      <div class="round-trip">
        <div class="stack">
          <p>
            Download the ${plural(job.rows.rejected, "rejected row")} as a file of
            ${job.rows.rejected === 1 ? "its" : "their"} own, under the same header. Correct the
            marked cells in a spreadsheet or an editor, and save it as CSV.
          </p>
          <div class="row">
            <a class="button" download href=${job.links.rejects}
              ><${Icon} name="download" />Download the rejects</a
            >
          </div>
        </div>
        <div class="stack">${wayBack()}</div>
      </div>
    <//>
  `;
}
