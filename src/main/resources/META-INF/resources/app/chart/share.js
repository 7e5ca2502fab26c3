import { html } from "../ui/html.js";

/**
 * A part of a whole, as a filled track. The figures are to stand beside it as text.
 *
 * @param {{part: number, whole: number}} props
 */
export function Share({ part, whole }) {
  // Neither a few nor all but a few may look like none or all.
  const width = part === 0 || part === whole ? Math.sign(part) * 100 : clamp((part / whole) * 100);
  return html`
    <svg class="share" aria-hidden="true">
      <rect class="track" width="100%" height="100%" />
      <rect width="${width}%" height="100%" />
    </svg>
  `;
}

/** @param {number} percent */
function clamp(percent) {
  return Math.min(99, Math.max(1, percent));
}
