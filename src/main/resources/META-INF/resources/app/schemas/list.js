import { useState } from "preact/hooks";
import { href, navigate } from "../router.js";
import { mayEditSchemas } from "../session/state.js";
import { useSchemas } from "../ui/catalog.js";
import { Dialog } from "../ui/dialog.js";
import { Field, valueOf } from "../ui/field.js";
import { count, moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { ImportLink } from "../ui/import-link.js";
import { Page } from "../ui/page.js";
import { paged } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";

/** @typedef {import('../types.js').StoredSchema} StoredSchema */

const SCHEMAS_A_PAGE = 50;

export function SchemaList() {
  const schemas = useSchemas();
  const [naming, setNaming] = useState(false);
  return html`
    <${Page}
      title="Schemas"
      lead="A schema says which columns a file should have, and which values they may hold."
      actions=${mayEditSchemas() && html`<button type="button" class="primary" onClick=${() => setNaming(true)}><${Icon} name="plus" />New schema</button>`}
    >
      <${Loaded} of=${schemas}>${(/** @type {StoredSchema[]} */ all) => html`<div class="card"><${Schemas} all=${all} /></div>`}<//>
      ${naming && html`<${NameDialog} taken=${schemas.value ?? []} onClose=${() => setNaming(false)} />`}
    <//>
  `;
}

/** @param {{all: StoredSchema[]}} props */
function Schemas({ all }) {
  const { start, end, pager } = paged("Schemas", all.length, SCHEMAS_A_PAGE, useState(0));
  if (all.length === 0) {
    return html`
      <${Empty} title="No schemas yet">
        <p>The quickest way to one is to import a file and save its set-up for next time.</p>
        <${ImportLink} />
      <//>
    `;
  }
  const row = (/** @type {StoredSchema} */ { name, version, document, createdAt }) => html`
    <tr>
      <th scope="row"><a href=${href(["schemas", name])}>${name}</a></th>
      <td>${document.table ?? html`<span class="muted">Any</span>`}</td>
      <td class="numeric">${count(document.fields.length)}</td>
      <td class="numeric">${version}</td>
      <td class="muted"><time datetime=${createdAt}>${moment(createdAt)}</time></td>
    </tr>
  `;
  return html`
    <div class="scroll">
      <table class="list">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Table</th>
            <th scope="col" class="numeric">Fields</th>
            <th scope="col" class="numeric">Version</th>
            <th scope="col">Saved</th>
          </tr>
        </thead>
        <tbody>
          ${all.slice(start, end).map(row)}
        </tbody>
      </table>
    </div>
    ${pager}
  `;
}

/** @param {{taken: StoredSchema[], onClose: () => void}} props */
function NameDialog({ taken, onClose }) {
  const [name, setName] = useState("");
  const start = useAction(async () => {
    if (taken.some((schema) => schema.name === name))
      throw new Error(`There is a schema “${name}” already. Choose another name.`);
    navigate(href(["schemas", name], { new: true }));
  });
  // The server checks the name too, but only once the fields have been typed.
  const pattern = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}._\-]{0,99}`;
  return html`
    <${Dialog}
      title="New schema"
      confirm="Continue"
      error=${start.error}
      onConfirm=${start.run}
      onClose=${onClose}
    >
      <${Field}
        label="Name"
        hint="Letters, digits, dots, dashes and underscores, such as monthly-orders."
      >
        <input
          required
          pattern=${pattern}
          onInput=${(/** @type {Event} */ event) => setName(valueOf(event))}
        />
      <//>
    <//>
  `;
}
