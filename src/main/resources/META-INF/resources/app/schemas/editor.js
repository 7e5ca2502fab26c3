import { useState } from "preact/hooks";
import { Dialog } from "../ui/dialog.js";
import { valueOf } from "../ui/field.js";
import { html } from "../ui/html.js";
import { Card } from "../ui/page.js";
import { Notice } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";
import { Controls } from "./controls.js";
import { documentOf, draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { Keys } from "./keys.js";
import { SCHEMA_PROPERTIES } from "./properties.js";
import { explain, repeatedName } from "./refusal.js";
import { forget, useUnsaved } from "./unsaved.js";

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {(document: unknown) => Promise<void>} Save */

/** @param {{name: string, stored: import('../types.js').StoredSchema | null, onSave: Save}} props */
export function Editor({ name, stored, onSave }) {
  const [discards, setDiscards] = useState(0);
  function discard() {
    forget(name);
    setDiscards(discards + 1);
  }
  return html`<${Form}
    key="${stored?.version} ${discards}"
    name=${name}
    stored=${stored?.document}
    onSave=${onSave}
    onDiscard=${discard}
  />`;
}

/** @param {{name: string, stored?: import('../types.js').TableSchema, onSave: Save, onDiscard: () => void}} props */
function Form({ name, stored, onSave, onDiscard }) {
  const [original] = useState(() => draftOf(stored));
  const [unsaved, keep] = useUnsaved(name);
  const [refusal, setRefusal] = useState(
    /** @type {import('./refusal.js').Refusal | undefined} */ (undefined),
  );
  const [asJson, setAsJson] = useState(false);
  const draft = unsaved ?? original;

  const save = useAction(async () => {
    const repeated = repeatedName(draft.entries, original.entries);
    setRefusal(repeated);
    if (repeated) return;
    const document = documentOf(draft);
    await onSave(document).catch((error) => setRefusal(explain(error.message, document.fields)));
  });

  // Whatever was typed during a save would be lost with the draft.
  return html`
    <div class="page" inert=${save.busy}>
      <${Fields} draft=${draft} fault=${save.busy ? undefined : refusal} onChange=${keep} />
      <${Keys} draft=${draft} onChange=${keep} />
      <${Card}
        title="Settings"
        actions=${html`<button type="button" class="small" onClick=${() => setAsJson(true)}>Edit as JSON</button>`}
      >
        <div class="fields schema-settings">
          <${Controls}
            properties=${SCHEMA_PROPERTIES}
            of=${draft.document}
            onChange=${(/** @type {Draft['document']} */ document) => keep({ ...draft, document })}
          />
        </div>
      <//>
    </div>
    ${
      (unsaved || !stored) &&
      html`
        <div class="card save-bar">
          ${refusal && html`<${Notice} tone="bad">${refusal.message}<//>`}
          <div class="row end">
            <span class="muted">Not saved yet</span>
            <button type="button" onClick=${onDiscard}>Discard</button>
            <button type="button" class="primary" aria-disabled=${save.busy} onClick=${save.run}>
              Save
            </button>
          </div>
        </div>
      `
    }
    ${asJson && html`<${JsonDialog} draft=${draft} onSave=${onSave} onClose=${() => setAsJson(false)} />`}
  `;
}

/** @param {{draft: Draft, onSave: Save, onClose: () => void}} props */
function JsonDialog({ draft, onSave, onClose }) {
  const [text, setText] = useState(() => JSON.stringify(documentOf(draft), null, 2));
  const { run, busy, error } = useAction(() => onSave(text).then(onClose));
  return html`
    <${Dialog}
      title="Edit as JSON"
      confirm="Save JSON"
      busy=${busy}
      error=${error}
      onConfirm=${run}
      onClose=${onClose}
    >
      <p class="muted">The whole Table Schema, with the properties that the form does not show.</p>
      <textarea
        class="schema-json"
        aria-label="Table Schema"
        spellcheck=${false}
        value=${text}
        onInput=${(/** @type {Event} */ event) => setText(valueOf(event))}
      ></textarea>
    <//>
  `;
}
