import { useState } from "preact/hooks";
import { html } from "./html.js";
import { Icon } from "./icon.js";
import { findingOf } from "./messages.js";
import { paged } from "./pager.js";

/** @import { Children, Note } from '../types.js' */

const NOTES_A_PAGE = 8;

/** The import page has a field for each, under a plainer name. */
const WITH_FIELDS = ["headerRows", "skipFooter", "dateOrder", "decimalChar", "nullValues"];

/** @param {{notes: Note[], offers: (note: Note) => Children}} props `offers` makes a note's buttons */
export function Notes({ notes, offers }) {
  const { start, end, pager } = paged("Notes", notes.length, NOTES_A_PAGE, useState(0));
  if (notes.length === 0) return null;
  return html`
    <ul class="notes" aria-label="Notes">
      ${notes.slice(start, end).map(
        (note) => html`
          <li key=${note.message}>
            <${Icon} name="info" />
            <div>
              <p>${findingOf(note, WITH_FIELDS)}</p>
              ${offers(note)}
            </div>
          </li>
        `,
      )}
    </ul>
    ${pager}
  `;
}
