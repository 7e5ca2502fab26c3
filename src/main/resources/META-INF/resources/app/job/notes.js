import { useState } from "preact/hooks";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Card } from "../ui/page.js";
import { paged } from "../ui/pager.js";
import { Suggestions } from "./suggestions.js";

/** @typedef {import('./types.js').Job} Job */

const NOTES_A_PAGE = 10;

/** @param {{job: Job, onStarted: (job: Job) => void}} props */
export function Notes({ job, onStarted }) {
  const { start, end, pager } = paged("Notes", job.notes.length, NOTES_A_PAGE, useState(0));
  return html`
    <${Card} title="Notes" hint="What Sluice decided for you about this file.">
      <ul class="notes">
        ${job.notes.slice(start, end).map(
          (note) => html`
            <li key=${note.message}>
              <${Icon} name="info" />
              <div>
                <p>${note.message}</p>
                <${Suggestions} job=${job} of=${note} onStarted=${onStarted} />
              </div>
            </li>
          `,
        )}
      </ul>
      ${pager}
    <//>
  `;
}
