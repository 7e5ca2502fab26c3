import { html } from "../ui/html.js";
import { FeedPage } from "./feed-page.js";
import { FeedList } from "./list.js";

/** @param {import('../router.js').Route} props */
export function View({ path: [name] }) {
  return name ? html`<${FeedPage} name=${name} />` : html`<${FeedList} />`;
}
