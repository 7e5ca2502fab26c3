import { getAll, url } from "../api.js";
import { href, navigate } from "../router.js";
import { bytes, moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Page } from "../ui/page.js";
import { Failure, Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { Actions } from "./actions.js";
import { ChunkStrip } from "./chunk-strip.js";
import { Errors } from "./errors.js";
import { Notes } from "./notes.js";
import { Outcome } from "./outcome.js";
import { Rejects } from "./rejects.js";
import { fileName, hasEnded } from "./state.js";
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

/** @param {{job: Job, load: import('../ui/use-load.js').Load<Job>, filter: Filter}} props */
function Report({ job, load, filter }) {
  const beat = useBeat(job);
  const sequels = useLoad((signal) => getAll(url(["jobs"], { rejectsOf: job.id }), signal), []);
  // Rejects that another job has loaded would load a second time.
  const sequel = sequels.value?.find(
    (/** @type {Job} */ each) => !each.dryRun && (!hasEnded(each) || each.rows.loaded > 0),
  );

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
  const rejectsAreFree = sequels.value !== undefined && !sequel;
  return html`
    <${Page}
      title=${fileName(job)}
      back=${BACK}
      lead=${lead}
      actions=${html`<${Actions} job=${job} onStarted=${onStarted} />`}
    >
      <${Failure}
        error=${load.error ?? sequels.error}
        onRetry=${load.error ? load.reload : sequels.reload}
      />
      <${Outcome} job=${job} onStarted=${onStarted}>
        ${job.rows.read > 0 && html`<${ChunkStrip} ...${shared} />`}
      <//>
      ${job.rows.rejected > 0 && html`<${Errors} ...${shared} rejectsAreFree=${rejectsAreFree} />`}
      ${job.rows.rejected > 0 && hasEnded(job) && sequels.value && html`<${Rejects} job=${job} sequel=${sequel} onStarted=${onStarted} />`}
      ${job.notes.length > 0 && html`<${Notes} job=${job} onStarted=${onStarted} />`}
    <//>
  `;
}
