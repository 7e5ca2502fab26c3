import { href, navigate } from "../router.js";
import { bytes, moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Notes } from "../ui/notes.js";
import { Card, Page } from "../ui/page.js";
import { Failure, Loaded, Notice } from "../ui/states.js";
import { Actions } from "./actions.js";
import { ChunkStrip } from "./chunk-strip.js";
import { Errors } from "./errors.js";
import { Outcome } from "./outcome.js";
import { Rejects, SentBack } from "./rejects.js";
import { fileName, hasEnded } from "./state.js";
import { Suggestions } from "./suggestions.js";
import { useSequel } from "./use-sequel.js";
import { useBeat, useJob } from "./use-job.js";

/** @typedef {import('./types.js').Job} Job */
/** @typedef {import('./types.js').Filter} Filter */

const BACK = { href: href(["jobs"]), label: "All jobs" };
const MODES = {
  append: "Adds rows to",
  create: "Creates",
  replace: "Replaces the rows of",
  upsert: "Adds or updates rows in",
};

/** @param {{id: string, filter: Filter}} props */
export function JobPage({ id, filter }) {
  const load = useJob(id);
  if (!load.value) return html`<${Page} title="Job" back=${BACK}><${Loaded} of=${load} /><//>`;
  return html`<${Report} job=${load.value} load=${load} filter=${filter} />`;
}

/** @param {{job: Job, load: ReturnType<typeof useJob>, filter: Filter}} props */
function Report({ job: reported, load, filter }) {
  const sequel = useSequel(reported.id);
  const rival = useSequel(reported.rejectsOf, reported.id);
  // A retry would load the rejects that another job has loaded in this one's place.
  const superseded = reported.rejectsOf && reported.retry === "afresh" && rival.value !== null;
  const job = superseded ? { ...reported, retry: null } : reported;
  const beat = useBeat(job);
  const failed = [load, sequel, rival].find(({ error }) => error);

  /** @param {Filter} wanted */
  const onFilter = (wanted) => navigate(href(["jobs", job.id], wanted), { replace: true });

  /** @param {Job} started this job again, or one that comes of it */
  function onStarted(started) {
    if (started.id !== job.id) {
      navigate(href(["jobs", started.id]));
      return;
    }
    onFilter({});
    load.reload();
    // The button that had the focus is about to go, and the progress is at the top.
    document.querySelector("main")?.focus();
    scrollTo(0, 0);
  }

  const lead = [
    `${MODES[job.mode]} `,
    html`<strong>${job.table}</strong>`,
    ` on ${job.connection} · ${bytes(job.file.bytes)} · ${moment(job.createdAt)}`,
    job.rejectsOf && [
      " · Rejects of ",
      html`<a href=${href(["jobs", job.rejectsOf])}>an earlier job</a>`,
    ],
  ];
  const shared = { job, beat, filter, onFilter, onStarted };
  /** @param {import('../types.js').Note} note */
  const offers = (note) => html`<${Suggestions} job=${job} of=${note} onStarted=${onStarted} />`;
  return html`
    <${Page}
      title=${fileName(job)}
      back=${BACK}
      lead=${lead}
      actions=${html`<${Actions} job=${job} onStarted=${onStarted} />`}
    >
      <${Failure} error=${failed?.error} onRetry=${failed?.reload} />
      ${load.lost && html`<${Notice} tone="warn">Sluice does not answer, so these figures may be behind. The job is safe, and this page will catch up.<//>`}
      ${superseded && rival.value && html`<${SentBack} sequel=${rival.value} />`}
      <${Outcome} job=${job} onStarted=${onStarted}>
        ${job.rows.read > 0 && html`<${ChunkStrip} ...${shared} />`}
      <//>
      ${job.rows.rejected > 0 && html`<${Errors} ...${shared} rejectsAreFree=${sequel.value === null} />`}
      ${job.rows.rejected > 0 && hasEnded(job) && sequel.value !== undefined && html`<${Rejects} job=${job} sequel=${sequel.value} onStarted=${onStarted} />`}
      ${
        job.notes.length > 0 &&
        html`
          <${Card} title="Notes" hint="What Sluice decided for you about this file.">
            <${Notes} notes=${job.notes} offers=${offers} />
          <//>
        `
      }
    <//>
  `;
}
