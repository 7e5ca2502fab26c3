import { Select, valueOf } from "./field.js";
import { html } from "./html.js";

const EXAMPLES = new Map([
  ["integer", "1234"],
  ["number", "1234.5"],
  ["time", "13:45:00"],
  ["datetime", "2024-01-31T13:45:00"],
  ["year", "2024"],
  ["yearmonth", "2024-01"],
  ["duration", "P1DT2H"],
]);
const TRUTHS = [
  ["", ""],
  ["true", "Yes"],
  ["false", "No"],
];

/**
 * A field for one value of a Table Schema type. Numbers are typed as text, which keeps their digits.
 *
 * @param {{type: string, value: string, onChange: (value: string) => void}} props
 */
export function ValueInput({ type, value, onChange, ...attributes }) {
  if (type === "boolean")
    return html`<${Select} ...${attributes} value=${value} options=${TRUTHS} onChange=${onChange} />`;
  const example = EXAMPLES.get(type);
  return html`<input
    ...${attributes}
    type=${type === "date" ? "date" : "text"}
    placeholder=${example ? `Such as ${example}` : ""}
    value=${value}
    onInput=${(/** @type {Event} */ event) => onChange(valueOf(event))}
  />`;
}
