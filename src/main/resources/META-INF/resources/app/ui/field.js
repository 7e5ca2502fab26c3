import { cloneElement } from "preact";
import { useId } from "preact/hooks";
import { html } from "./html.js";

/**
 * One input, select or textarea, with its label and a hint.
 *
 * @param {{label: string, hint?: import('../types.js').Children, children: import('preact').VNode}} props
 */
export function Field({ label, hint, children }) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      ${cloneElement(children, { id, "aria-describedby": hintId })}
      ${hint && html`<small id=${hintId}>${hint}</small>`}
    </div>
  `;
}

/**
 * A list of `[value, label]`. A value that is not among them is shown as itself.
 *
 * @param {{value: string, options: string[][], onChange: (value: string) => void}} props
 */
export function Select({ value, options, onChange, ...attributes }) {
  const all = options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return html`
    <select
      ...${attributes}
      value=${value}
      onChange=${(/** @type {Event} */ event) => onChange(valueOf(event))}
    >
      ${all.map(([each, label]) => html`<option key=${each} value=${each}>${label}</option>`)}
    </select>
  `;
}

/**
 * What the field that fired an event holds.
 *
 * @param {Event} event
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}
