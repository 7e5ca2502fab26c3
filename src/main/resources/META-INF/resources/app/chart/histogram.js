import { count, plural } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Bars } from "./bars.js";

/** @typedef {{from: string, to: string, count: number}} Bin */

/** In percent of the height, so that a rare value still differs from none. */
const LOWEST = 2.5;

/**
 * How values spread over their range. Its figures open below it, for those who cannot point at a bar.
 *
 * @param {{label: string, bins: Bin[]}} props at least one bin
 */
export function Histogram({ label, bins }) {
  const peak = bins.reduce((a, b) => (b.count > a.count ? b : a));
  const width = 100 / bins.length;
  /** @type {(bin: Bin, i: number) => unknown} */
  const column = (bin, i) => {
    const height = bin.count && Math.max(LOWEST, (bin.count / peak.count) * 100);
    return html`
      <rect
        x="${(i + 0.06) * width}%"
        width="${0.88 * width}%"
        y="${100 - height}%"
        height="${height}%"
        rx="1.5"
      >
        <title>${tally(bin)}</title>
      </rect>
    `;
  };
  return html`
    <div class="histogram">
      <small>${`Tallest bar: ${count(peak.count)}`}</small>
      <svg role="img" aria-label=${`${label}. The fullest range is ${tally(peak)}.`}>
        ${bins.map(column)}
        <line x1="0" x2="100%" y1="100%" y2="100%" />
      </svg>
      <div class="axis" aria-hidden="true">
        <small>${bins[0]?.from}</small><small>${bins.at(-1)?.to}</small>
      </div>
      <details>
        <summary>Counts by range</summary>
        <${Bars}
          label=${`${label}, by range`}
          bars=${bins.map((bin) => ({ label: range(bin), value: String(bin.count) }))}
        />
      </details>
    </div>
  `;
}

/** @param {Bin} bin */
function range({ from, to }) {
  return `${from} to under ${to}`;
}

/** @param {Bin} bin */
function tally(bin) {
  return `${range(bin)}: ${plural(bin.count, "row")}`;
}
