import { html } from "./html.js";

/**
 * What a dialog asks before a table's rows are replaced.
 *
 * @param {{table: string | null, connection: string}} target
 */
export function replaceQuestion({ table, connection }) {
  return {
    title: "Replace all rows?",
    confirm: "Replace the rows",
    danger: true,
    children: html`
      <p>
        Every row in <strong>${table}</strong>, on the connection <strong>${connection}</strong>, will
        be deleted, and the rows that load will take their place. This cannot be undone.
      </p>
      <p class="muted">If the load fails, the table stays as it is.</p>
    `,
  };
}
