import { html } from "../ui/html.js";
import { TableList } from "./list.js";
import { TablePage } from "./table.js";

/** @param {import('../router.js').Route} props */
export function View({ path: [connection, table, tab], query }) {
  return table
    ? html`<${TablePage} connection=${connection} table=${table} tab=${tab} query=${query} />`
    : html`<${TableList} chosen=${connection} />`;
}
