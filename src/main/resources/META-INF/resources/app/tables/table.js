import { get, url } from "../api.js";
import { href } from "../router.js";
import { plural } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Page } from "../ui/page.js";
import { Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { Rows } from "./rows.js";
import { Structure } from "./structure.js";

/** @import { Table } from '../types.js' */

/** @param {{connection: string, table: string}} props */
export function TablePage({ connection, table }) {
  /** @type {import('../ui/use-load.js').Load<Table>} */
  const described = useLoad(
    (signal) => get(url(["connections", connection, "tables", table]), signal),
    [],
  );
  const { value } = described;
  const importLink = html`<a class="button primary" href=${href([], { connection, table })}><${Icon} name="upload" />Import into this table</a>`;
  return html`
    <${Page}
      title=${value?.name ?? table}
      back=${{ href: href(["tables", connection]), label: "Tables" }}
      lead=${value && `A ${value.view ? "view" : "table"} of ${plural(value.columns.length, "column")} in the connection “${connection}”.`}
      actions=${value && !value.view && importLink}
    >
      <${Loaded} of=${described}>
        ${(/** @type {Table} */ description) => html`
          <${Rows} address=${description.links.rows} />
          <${Structure} connection=${connection} table=${description} />
        `}
      <//>
    <//>
  `;
}
