import { useState } from "preact/hooks";
import { Field } from "../ui/field.js";
import { plural, typeName } from "../ui/format.js";
import { html } from "../ui/html.js";
import { paged } from "../ui/pager.js";
import { Notice } from "../ui/states.js";
import { LiveInput } from "./inputs.js";
import { change } from "./setup.js";

const FIELDS_A_PAGE = 12;

/**
 * The destination's columns that the file lacks. Each can get one value for all rows.
 *
 * @param {{setup: URLSearchParams, matching: import('./matches.js').Matching}} props
 */
export function Unfilled({ setup, matching: { unfilled, lacking } }) {
  const { start, end, pager } = paged("Other columns", unfilled.length, FIELDS_A_PAGE, useState(0));
  if (unfilled.length === 0) return null;
  const requiredFirst = unfilled.toSorted((a, b) => Number(b.required) - Number(a.required));
  const demand =
    lacking.length === 1
      ? `“${lacking[0].name}” is required.`
      : `${plural(lacking.length, "column")} are required.`;
  return html`
    <div>
      <h3>Not in your file</h3>
      <p class="muted">
        These stay empty or get the database’s default, unless you give a value for every row.
      </p>
    </div>
    ${
      lacking.length > 0 &&
      html`
        <${Notice} tone="warn">
          <strong>${demand}</strong> Match one of the file’s columns above, or give a value here.
        <//>
      `
    }
    <div class="fields">
      ${requiredFirst.slice(start, end).map(
        (target) => html`
          <${Field}
            key=${target.name}
            label=${target.name}
            hint="${typeName(target.type)}${target.required ? ", required" : ""}"
          >
            <${LiveInput}
              aria-invalid=${lacking.includes(target)}
              value=${setup.get(`set.${target.name}`) ?? ""}
              onCommit=${(/** @type {string} */ text) => change({ [`set.${target.name}`]: text })}
            />
          <//>
        `,
      )}
    </div>
    ${pager}
  `;
}
