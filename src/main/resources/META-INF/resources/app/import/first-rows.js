import { isNumeric, plural, typeName } from "../ui/format.js";
import { Grid } from "../ui/grid.js";
import { html } from "../ui/html.js";

/** More would push the next row out of sight. */
const MESSAGES_A_ROW = 3;

/** @param {{plan: import('./plan.js').Plan, matching: import('./matches.js').Matching}} props */
export function FirstRows({ plan: { preview }, matching: { matches } }) {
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
      .map(({ message }) => message)
      .join(" "),
  }));
  const rejected = rows.filter(({ message }) => message).length;
  const extent =
    rows.length > 0
      ? `Showing the first ${plural(rows.length, "row")}`
      : "There are no rows below the header";
  return html`
    <${Grid} label="First rows" corner="Line" columns=${columns} rows=${rows} />
    <small class="extent" role="status">
      ${extent}, in
      ${plural(columns.length, "column")}.${rejected > 0 && html` <strong>${rejected} would be rejected.</strong>`}
      ${!preview.wholeFile && " Types may still widen to fit the rest of the file."}
    </small>
  `;
}
