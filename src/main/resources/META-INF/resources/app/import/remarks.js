import { useState } from "preact/hooks";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { paged } from "../ui/pager.js";
import { Notice } from "../ui/states.js";
import { change } from "./setup.js";

/** @import { Plan, Remark } from './plan.js' */

/** A problem stands beside the controls that mend it. Any other is about the file. */
const PLACES = new Map([
  ["column-mismatch", "columns"],
  ["schema-mismatch", "columns"],
  ["too-many-columns", "columns"],
  ["table-exists", "destination"],
  ["key-missing", "destination"],
  ["invalid-option", "destination"],
]);

/** The controls and the line below the rows say the same. */
const EVIDENT = ["delimiter", "sample-only"];

/** A message may end by naming an option, which this page has under another name. */
const CONTROLS = new Map([
  ["dateOrder", "“Date order”"],
  ["decimalChar", "“Decimal mark”"],
  ["headerRows", "“Header row”"],
]);

const NOTES_A_PAGE = 6;

/** @param {{plan: Plan, about: 'file' | 'destination' | 'columns'}} props */
export function Problems({ plan: { preview }, about }) {
  return preview.problems
    .filter(({ code }) => (PLACES.get(code) ?? "file") === about)
    .map((problem) =>
      problem.code === "table-exists"
        ? html`
            <${Notice}
              tone="bad"
              actions=${offer("Use that table", { into: "table", mode: null, types: null })}
            >
              There already is a table <strong>${preview.table}</strong>. Type another name.
            <//>
          `
        : html`<${Notice} tone="bad" actions=${offers(problem)}>${worded(problem)}<//>`,
    );
}

/** @param {{notes: Remark[]}} props */
export function Notes({ notes }) {
  const shown = notes.filter(({ code }) => !EVIDENT.includes(code));
  const { start, end, pager } = paged("Notes", shown.length, NOTES_A_PAGE, useState(0));
  if (shown.length === 0) return null;
  return html`
    <ul class="preview-notes" aria-label="Notes">
      ${shown.slice(start, end).map(
        (note) =>
          html`<li>
            <${Icon} name="info" />
            <p>${worded(note)}</p>
            ${offers(note)}
          </li>`,
      )}
    </ul>
    ${pager}
  `;
}

/**
 * A button that changes the set-up.
 *
 * @param {string} label
 * @param {import('./setup.js').Changes} changes
 */
export function offer(label, changes) {
  return html`<button type="button" class="small" onClick=${() => change(changes)}>
    ${label}
  </button>`;
}

/** @param {Remark} remark */
function offers({ suggestions }) {
  return suggestions?.map(({ label, options }) => offer(label, options));
}

/** @param {Remark} remark */
function worded({ message }) {
  return message.replace(/\b\w+(?=\.$)/, (word) => CONTROLS.get(word) ?? word);
}
