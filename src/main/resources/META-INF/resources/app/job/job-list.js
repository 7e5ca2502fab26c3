import { href } from "../router.js";
import { count, moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { fileName, hasEnded, StateBadge } from "./state.js";

/** @param {{jobs: import('./types.js').Job[]}} props */
export function JobList({ jobs }) {
  return html`
    <table class="list job-list" aria-label="Jobs">
      <thead>
        <tr>
          <th scope="col">File</th>
          <th scope="col">Table</th>
          <th scope="col">Outcome</th>
          <th scope="col" class="numeric">Loaded</th>
          <th scope="col" class="numeric">Rejected</th>
          <th scope="col">Sent</th>
        </tr>
      </thead>
      <tbody>
        ${jobs.map(
          (job) => html`
            <tr key=${job.id}>
              <th scope="row"><a href=${href(["jobs", job.id])}>${fileName(job)}</a></th>
              <td>${job.table} <small>${job.connection}</small></td>
              <td><${StateBadge} job=${job} /></td>
              <td class="numeric" data-unit=${hasEnded(job) ? "loaded" : "read"}>
                ${hasEnded(job) ? count(job.dryRun ? 0 : job.rows.loaded) : `${job.progress.percent}%`}
              </td>
              <td
                class="numeric ${job.rows.rejected > 0 ? "some-rejected" : "muted"}"
                data-unit="rejected"
              >
                ${count(job.rows.rejected)}
              </td>
              <td class="muted"><time datetime=${job.createdAt}>${moment(job.createdAt)}</time></td>
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}
