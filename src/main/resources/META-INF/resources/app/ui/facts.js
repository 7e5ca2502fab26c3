import { html } from "./html.js";

/**
 * Small named values in a row. One without a value is left out.
 *
 * @param {{of: Record<string, import('../types.js').Children>}} props
 */
export function Facts({ of }) {
  return html`
    <dl class="facts">
      ${Object.entries(of).map(
        ([name, value]) => value && html`<div key=${name}><dt>${name}</dt><dd>${value}</dd></div>`,
      )}
    </dl>
  `;
}
