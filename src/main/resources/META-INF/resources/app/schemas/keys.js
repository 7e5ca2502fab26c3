import { Field, Select, valueOf } from "../ui/field.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Card } from "../ui/page.js";
import { listOf, namesOf, withProperty } from "./draft.js";

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {import('./draft.js').Json} Json */
/** @typedef {Map<string, string>} Names */

/** @param {{draft: Draft, onChange: (draft: Draft) => void}} props */
export function Keys({ draft, onChange }) {
  const { document } = draft;
  const names = namesOf(draft.entries);
  /** @type {(property: string, value: unknown) => void} */
  const set = (property, value) =>
    onChange({ ...draft, document: withProperty(document, [property], value) });

  /** @type {(property: string, noun: string, editor: (key: any, label: string, replace: (key: unknown) => void) => unknown) => unknown} */
  const each = (property, noun, editor) => {
    /** @type {unknown[]} */
    const keys = document[property] ?? [];
    return keys.map(
      (key, i) => html`
        <div class="schema-key">
          ${editor(key, `${noun} ${i + 1}`, (changed) => set(property, keys.with(i, changed)))}
          <button
            type="button"
            class="quiet small"
            aria-label="Remove ${noun} ${i + 1}"
            onClick=${() => set(property, keys.toSpliced(i, 1))}
          >
            Remove
          </button>
        </div>
      `,
    );
  };
  const adder = (
    /** @type {string} */ property,
    /** @type {string} */ label,
    /** @type {unknown} */ blank,
  ) =>
    html`<button
      type="button"
      onClick=${() => set(property, [...(document[property] ?? []), blank])}
    >
      <${Icon} name="plus" />${label}
    </button>`;

  return html`
    <${Card}
      title="Keys"
      hint="A key is one or more fields whose values tell a row from all others."
    >
      <${Picker}
        label="Primary key"
        names=${names}
        value=${document.primaryKey}
        onChange=${(/** @type {string[]} */ key) => set("primaryKey", key)}
      />
      ${each("uniqueKeys", "Unique key", (key, label, replace) => html`<${Picker} label=${label} names=${names} value=${key} onChange=${replace} />`)}
      ${each("foreignKeys", "Reference", (key, label, replace) => html`<${Reference} label=${label} names=${names} value=${key} onChange=${replace} />`)}
      <div class="row">
        ${adder("uniqueKeys", "Add a unique key", [])}
        ${adder("foreignKeys", "Add a reference to a table", { fields: [], reference: { fields: [] } })}
      </div>
    <//>
  `;
}

/** @param {{label: string, names: Names, value: unknown, onChange: (key: string[]) => void}} props */
function Picker({ label, names, value, onChange }) {
  const key = listOf(value);
  const others = [...names].filter(([handle, name]) => name && !key.includes(handle));
  const chip = (/** @type {string} */ handle, /** @type {number} */ i) => {
    const name = names.get(handle) ?? handle;
    return html`<button
      type="button"
      class="small key-part"
      aria-label="Take out ${name}"
      onClick=${() => onChange(key.toSpliced(i, 1))}
    >
      ${name}<${Icon} name="close" />
    </button>`;
  };
  return html`
    <fieldset>
      <legend>${label}</legend>
      <div class="row">
        ${key.map(chip)}
        <${Select}
          aria-label="Add a field to ${label}"
          value=""
          options=${[["", "Add a field…"], ...others.map(([, name], i) => [String(i), name])]}
          onChange=${(/** @type {string} */ i) => onChange([...key, others[Number(i)][0]])}
        />
      </div>
    </fieldset>
  `;
}

/** @param {{label: string, names: Names, value: Json, onChange: (key: Json) => void}} props */
function Reference({ label, names, value, onChange }) {
  const { resource, fields } = value.reference;
  const targets = listOf(fields);
  const refer = (/** @type {Json} */ changes) =>
    onChange({ ...value, reference: { ...value.reference, ...changes } });

  /** @param {Event} event */
  function retarget(event) {
    const table = valueOf(event) || undefined;
    // This schema's fields say nothing of another table's columns, nor the other way round.
    refer({ resource: table, fields: Boolean(table) === Boolean(resource) ? fields : [] });
  }

  const column = (/** @type {string} */ handle, /** @type {number} */ i) => html`
    <${Field} label="Its column for ${names.get(handle) ?? handle}">
      <input
        value=${targets[i] ?? ""}
        onInput=${(/** @type {Event} */ event) => refer({ fields: listOf(value.fields).map((_, at) => (at === i ? valueOf(event) : (targets[at] ?? ""))) })}
      />
    <//>
  `;

  /** @param {string[]} own */
  function setOwn(own) {
    const paired = own.map((handle) => targets[listOf(value.fields).indexOf(handle)] ?? "");
    onChange({
      ...value,
      fields: own,
      reference: { ...value.reference, fields: resource ? paired : fields },
    });
  }

  return html`
    <div class="fields">
      <${Picker} label=${label} names=${names} value=${value.fields} onChange=${setOwn} />
      <${Field} label="Must be found in the table">
        <input placeholder="This same table" value=${resource ?? ""} onInput=${retarget}
      /><//>
      ${
        resource
          ? listOf(value.fields).map(column)
          : html`<${Picker}
              label="Its key"
              names=${names}
              value=${fields}
              onChange=${(/** @type {string[]} */ key) => refer({ fields: key })}
            />`
      }
    </div>
  `;
}
