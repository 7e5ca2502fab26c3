import { href } from "../router.js";
import { hasRole } from "../session/state.js";
import { html } from "./html.js";

/**
 * A button that leads to an import, for those who may make one.
 *
 * @param {{setup?: import('../router.js').Parameters, look?: string, children?: import('../types.js').Children}} props
 */
export function ImportLink({ setup, look = "", children = "Import a file" }) {
  return hasRole("load") && html`<a class="button ${look}" href=${href([], setup)}>${children}</a>`;
}
