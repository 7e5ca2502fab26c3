import { isNumeric, plural, typeName } from "../ui/format.js";
import { Grid } from "../ui/grid.js";
import { html } from "../ui/html.js";
import { offer } from "./remarks.js";

/** More would push the next row out of sight. */
const MESSAGES_A_ROW = 3;

const OFFERED_WORDS = 3;

/** Advice for callers of the API, which becomes a button here. */
const AS_EMPTY = / To load it as empty, add nullValues=.*$/;

/** @param {{plan: import('./plan.js').Plan, matching: import('./matches.js').Matching}} props */
export function FirstRows({ plan, matching: { matches } }) {
  const { preview, options } = plan;
  const positions = new Map(matches.map(({ target }, position) => [target, position]));
  const columns = matches.map(({ label, type, state }) => {
    if (state === "unmatched") return { name: label, detail: "No match", tone: "warn" };
    if (state === "left-out") return { name: label, detail: "Left out", tone: "muted" };
    return { name: label, detail: type && typeName(type), numeric: isNumeric(type) };
  });
  const rows = preview.rows.map(({ line, cells, text, errors }) => ({
    label: line,
    cells,
    text,
    faults: new Map(
      errors
        .filter(({ column }) => column !== null)
        .map(({ column, message }) => [positions.get(column), message]),
    ),
    message: errors
      .slice(0, MESSAGES_A_ROW)
      .map(({ message }) => message.replace(AS_EMPTY, ""))
      .join(" "),
  }));
  const rejected = rows.filter(({ message }) => message).length;
  const words = preview.rows
    .flatMap(({ errors }) => errors)
    .flatMap(({ value, message }) => (value && AS_EMPTY.test(message) ? [value] : []));
  const asEmpty = (/** @type {string} */ word) =>
    offer(`Read “${word}” as empty`, { nullValues: [options.nullValues ?? [], word].flat() });
  return html`
    <${Grid} label="First rows" corner="Line" columns=${columns} rows=${rows} />
    <div class="row extent">
      <small role="status">
        ${extentOf(plan)}${rejected > 0 && html`<strong>${` ${rejected} would be rejected.`}</strong>`}
      </small>
      ${[...new Set(words)].slice(0, OFFERED_WORDS).map(asEmpty)}
    </div>
  `;
}

/** @param {import('./plan.js').Plan} plan */
function extentOf({ preview: { rows, header, wholeFile }, into, options }) {
  if (rows.length === 0) return "There are no rows below the header.";
  const shown = `Showing the first ${plural(rows.length, "row")}, in ${plural(header.length, "column")}.`;
  if (wholeFile || into !== "new") return shown;
  return options.schema
    ? `${shown} As you chose a type, all types stay as shown, and later rows that do not fit are rejected.`
    : `${shown} Types may still widen to fit the rest of the file.`;
}
