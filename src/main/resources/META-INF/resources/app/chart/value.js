import { html } from "../ui/html.js";

/**
 * A value that stands outside a grid, where a blank would be overlooked.
 *
 * @param {{of: string | null}} props
 */
export function Value({ of }) {
  if (of === null) return html`<span class="absent">null</span>`;
  if (of.trim() === "") return html`<span class="absent">${of ? "spaces" : "empty text"}</span>`;
  return html`<bdi title=${of}>${of}</bdi>`;
}
