import { useMemo } from "preact/hooks";
import { getAll, url } from "../api.js";
import { html } from "../ui/html.js";
import { Failure } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { hasEnded } from "./state.js";
import { lines, Strip, tally } from "./strip.js";

/** @typedef {import('./types.js').Chunk} Chunk */
/** @typedef {import('./types.js').Filter} Filter */

/** More would be too narrow to hit, so beyond this a segment stands for several chunks. */
const MOST_SEGMENTS = 48;

/**
 * The file from start to end, coloured by its share of rejects. Choosing a segment of several chunks
 * picks the worst of them, and opens them in a second strip.
 *
 * @param {{job: import('./types.js').Job, beat: unknown, filter: Filter, onFilter: (filter: Filter) => void}} props
 */
export function ChunkStrip({ job, beat, filter, onFilter }) {
  /** @type {import('../ui/use-load.js').Load<Chunk[]>} */
  const load = useLoad(
    (signal) => getAll(url(["jobs", job.id, "chunks"], { limit: 1000 }), signal),
    [beat],
  );
  const segments = useMemo(() => split(load.value ?? []), [load.value]);
  // While the job runs, the next beat asks again.
  if (load.error && hasEnded(job))
    return html`<${Failure} error=${load.error} onRetry=${load.reload} />`;
  // A single chunk would only repeat the counts.
  if (segments.length < 2) return null;

  /** @param {Chunk[]} segment */
  const isChosen = (segment) => segment.some((chunk) => String(chunk.index) === filter.chunk);
  /** @param {Chunk[]} segment */
  function choose(segment) {
    const worst = segment.reduce((a, b) => (b.rejected > a.rejected ? b : a));
    onFilter({ ...filter, chunk: isChosen(segment) ? undefined : String(worst.index) });
  }
  const chosen = load.value?.find((chunk) => isChosen([chunk]));
  const opened = segments.find((segment) => segment.length > 1 && isChosen(segment));
  const choice = { isChosen, onChoose: job.rows.rejected > 0 ? choose : undefined };
  const invitation = choice.onChoose ? ". Choose a part to see its rejects." : "";
  return html`
    <div class="chunks">
      <${Strip} label="The file, from start to end" segments=${segments} ...${choice} />
      <div class="strip-key">
        <span>${`Lines ${lines(load.value ?? [])}${invitation}`}</span>
        <span class="row" aria-hidden="true">
          Rejected:
          ${["none", "under 1%", "under 10%", "under half", "more"].map((share, level) => html`<span class="swatch level-${level}">${share}</span>`)}
        </span>
      </div>
      ${
        opened &&
        html`
          <${Strip}
            label="The chosen part, chunk by chunk"
            segments=${opened.map((chunk) => [chunk])}
            ...${choice}
          />
          <div class="strip-key">Lines ${lines(opened)}, chunk by chunk</div>
        `
      }
      ${chosen && html`<${Chosen} chunk=${chosen} />`}
    </div>
  `;
}

/**
 * The rejected rows may be below the fold, so a choice is answered here too.
 *
 * @param {{chunk: Chunk}} props
 */
function Chosen({ chunk }) {
  const goToRows = () =>
    /** @type {HTMLElement | null} */ (document.querySelector(".grid"))?.focus();
  return html`
    <div class="row">
      <strong>${tally([chunk])}</strong>
      ${chunk.rejected > 0 && html`<button type="button" class="small" onClick=${goToRows}>Go to these rows</button>`}
    </div>
  `;
}

/** @param {Chunk[]} chunks */
function split(chunks) {
  const size = Math.ceil(chunks.length / MOST_SEGMENTS);
  return Array.from({ length: size && Math.ceil(chunks.length / size) }, (_, i) =>
    chunks.slice(i * size, (i + 1) * size),
  );
}
