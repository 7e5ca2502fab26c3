import { html } from "./html.js";

/** @param {{tone?: 'plain' | 'info' | 'good' | 'warn' | 'bad', children?: import('../types.js').Children}} props */
export function Badge({ tone = "plain", children }) {
  return html`<span class="badge ${tone}">${children}</span>`;
}
