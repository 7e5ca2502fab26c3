import { html } from "../ui/html.js";
import { ReportList } from "./list.js";
import { ReportPage } from "./report-page.js";

/** @param {import('../router.js').Route} props */
export function View({ path: [name], query }) {
  return name ? html`<${ReportPage} name=${name} query=${query} />` : html`<${ReportList} />`;
}
