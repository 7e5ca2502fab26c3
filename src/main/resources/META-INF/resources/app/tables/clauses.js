// The fields of each line in the question form.
import { Select, valueOf } from "../ui/field.js";
import { isNumeric } from "../ui/format.js";
import { html } from "../ui/html.js";
import { ValueInput } from "../ui/value-input.js";
import { takesValue, TESTS } from "./question.js";

/** @import { Aggregate, Filter, Sort } from './question.js' */
/** @typedef {{name: string, type: string}} Column */

/**
 * @template T
 * @typedef {{clause: T, columns: Column[], onChange: (clause: T) => void}} Props
 */

const FOR_TEXT = ["contains", "starts"];
const INCOMPARABLE = ["object", "array", "any", "duration"];
const CALCULATIONS = new Map([
  ["count", "Count"],
  ["sum", "Sum"],
  ["avg", "Average"],
  ["min", "Minimum"],
  ["max", "Maximum"],
]);
const DIRECTIONS = [
  ["asc", "lowest first"],
  ["desc", "highest first"],
];

/** @param {Column} column */
export function isComparable({ type }) {
  return !INCOMPARABLE.includes(type);
}

/**
 * @param {Column} column
 * @returns {Filter}
 */
export function filterOn(column) {
  return { column: column.name, test: isComparable(column) ? "eq" : "null", values: [""] };
}

/** @param {Props<Filter>} props */
export function FilterFields({ clause, columns, onChange }) {
  const named = (/** @type {string} */ name) =>
    columns.find((each) => each.name === name) ?? { name, type: "string" };
  const column = named(clause.column);
  const tests = [...TESTS].filter(([test]) =>
    FOR_TEXT.includes(test) ? column.type === "string" : isComparable(column) || !takesValue(test),
  );
  /** @param {string} name */
  const move = (name) =>
    onChange(
      named(name).type === column.type ? { ...clause, column: name } : filterOn(named(name)),
    );
  const value =
    clause.test === "in"
      ? html`<textarea
          aria-label="Values, one a line"
          placeholder="One a line"
          rows="2"
          value=${clause.values.join("\n")}
          onInput=${(/** @type {Event} */ event) => onChange({ ...clause, values: valueOf(event).split("\n") })}
        />`
      : html`<${ValueInput}
          aria-label="Value"
          type=${column.type}
          required=${column.type !== "string"}
          value=${clause.values[0]}
          onChange=${(/** @type {string} */ text) => onChange({ ...clause, values: [text] })}
        />`;
  return html`
    ${columnSelect(clause.column, columns, move)}
    <${Select}
      aria-label="Test"
      value=${clause.test}
      options=${tests}
      onChange=${(/** @type {string} */ test) => onChange({ ...clause, test, values: clause.values.slice(0, 1) })}
    />
    ${takesValue(clause.test) && value}
  `;
}

/** @param {Props<string>} props */
export function GroupFields({ clause, columns, onChange }) {
  return columnSelect(clause, columns.filter(isComparable), onChange);
}

/** @param {Props<Aggregate>} props */
export function AggregateFields({ clause, columns, onChange }) {
  /** @param {string} how */
  function fit(how) {
    if (how === "count") return [{ name: "", type: "any" }, ...columns];
    const adds = how === "sum" || how === "avg";
    return columns.filter((column) => (adds ? isNumeric(column.type) : isComparable(column)));
  }
  /** @param {string} how */
  function calculate(how) {
    const column = fit(how).find(({ name }) => name === clause.column) ?? fit(how).at(-1);
    onChange({ how, column: column?.name ?? "" });
  }
  return html`
    <${Select}
      aria-label="Calculation"
      value=${clause.how}
      options=${[...CALCULATIONS].filter(([how]) => fit(how).length > 0)}
      onChange=${calculate}
    />
    ${columnSelect(clause.column, fit(clause.how), (column) => onChange({ ...clause, column }))}
  `;
}

/** @param {Props<Sort>} props */
export function SortFields({ clause, columns, onChange }) {
  return html`
    ${columnSelect(clause.column, columns, (column) => onChange({ ...clause, column }))}
    <${Select}
      aria-label="Order"
      value=${clause.direction}
      options=${DIRECTIONS}
      onChange=${(/** @type {string} */ direction) => onChange({ ...clause, direction })}
    />
  `;
}

/**
 * @param {string} value
 * @param {Column[]} columns
 * @param {(name: string) => void} onChange
 */
function columnSelect(value, columns, onChange) {
  const options = columns.map(({ name }) => [name, name || "(all rows)"]);
  return html`<${Select} aria-label="Column" value=${value} options=${options} onChange=${onChange} />`;
}
