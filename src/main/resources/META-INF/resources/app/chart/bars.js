import { html } from "../ui/html.js";
import { brief, scale } from "./numbers.js";
import { Value } from "./value.js";

/** In percent of the width, so that a small value still differs from zero. */
const THINNEST = 0.5;

/**
 * A bar for each value, from a common zero. Labels and values are a list of text, so that the chart
 * reads aloud and wraps like any other.
 *
 * @param {{label: string, bars: {label: import('../types.js').Children, value: string | null}[]}} props
 */
export function Bars({ label, bars }) {
  const { zero, places } = scale(bars.map(({ value }) => value));
  return html`
    <ul class="bars" aria-label=${label}>
      ${bars.map(
        (bar, i) => html`
          <li>
            <span class="bar-label">${bar.label}</span>
            <svg aria-hidden="true">
              ${shape(zero, places[i] ?? zero)}
              <line x1="${zero}%" x2="${zero}%" y1="0" y2="100%" />
            </svg>
            <span class="bar-value" title=${bar.value}>
              <${Value} of=${bar.value && brief(bar.value)} />
            </span>
          </li>
        `,
      )}
    </ul>
  `;
}

/**
 * @param {number} zero
 * @param {number} place
 */
function shape(zero, place) {
  if (place === zero) return null;
  const width = Math.max(THINNEST, Math.abs(place - zero));
  const below = place < zero;
  return html`<rect
    class=${below ? "negative" : undefined}
    x="${below ? zero - width : zero}%"
    width="${width}%"
    y="18%"
    height="64%"
    rx="2"
  />`;
}
