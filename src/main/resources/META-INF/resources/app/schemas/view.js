import { html } from "../ui/html.js";
import { SchemaList } from "./list.js";
import { SchemaPage } from "./schema.js";

/** @param {import('../router.js').Route} props */
export function View({ path: [name], query }) {
  return name ? html`<${SchemaPage} name=${name} query=${query} />` : html`<${SchemaList} />`;
}
