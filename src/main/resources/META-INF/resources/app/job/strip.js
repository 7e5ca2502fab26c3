import { count } from "../ui/format.js";
import { html } from "../ui/html.js";

/** @typedef {import('./types.js').Chunk} Chunk */

/** A segment's level is how many of these shares of rejects it reaches. */
const LEVELS = [Number.MIN_VALUE, 0.01, 0.1, 0.5];

/**
 * A row of segments, each some chunks. It is one tab stop, and the arrow keys move within it.
 *
 * @param {{label: string, segments: Chunk[][], isChosen: (segment: Chunk[]) => boolean, onChoose?: (segment: Chunk[]) => void}} props
 */
export function Strip({ label, segments, isChosen, onChoose }) {
  const stop = Math.max(0, segments.findIndex(isChosen));
  return html`
    <div class="strip" role="toolbar" aria-label=${label} onKeyDown=${move}>
      ${segments.map((segment, i) => {
        const text = tally(segment);
        const share = total(segment, "rejected") / total(segment, "read");
        return html`
          <button
            type="button"
            class="level-${LEVELS.filter((least) => share >= least).length}"
            title=${text}
            aria-label=${text}
            aria-pressed=${isChosen(segment)}
            tabindex=${i === stop ? 0 : -1}
            disabled=${!onChoose}
            onClick=${() => onChoose?.(segment)}
          ></button>
        `;
      })}
    </div>
  `;
}

/** @param {Chunk[]} chunks in order */
export function lines(chunks) {
  return `${count(chunks[0]?.firstLine ?? 0)}–${count(chunks.at(-1)?.lastLine ?? 0)}`;
}

/** @param {Chunk[]} chunks in order */
export function tally(chunks) {
  return `Lines ${lines(chunks)}: ${count(total(chunks, "rejected"))} of ${count(total(chunks, "read"))} rejected`;
}

/**
 * @param {Chunk[]} chunks
 * @param {"read" | "rejected"} what
 */
function total(chunks, what) {
  return chunks.reduce((sum, chunk) => sum + chunk[what], 0);
}

/** @param {KeyboardEvent} event */
function move(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const to = {
    ArrowLeft: from.previousElementSibling,
    ArrowRight: from.nextElementSibling,
    Home: from.parentElement?.firstElementChild,
    End: from.parentElement?.lastElementChild,
  }[event.key];
  if (to instanceof HTMLElement) {
    event.preventDefault();
    to.focus();
  }
}
