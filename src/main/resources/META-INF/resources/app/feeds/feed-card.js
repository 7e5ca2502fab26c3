import { useState } from "preact/hooks";
import { send } from "../api.js";
import { href } from "../router.js";
import { hasRole } from "../session/state.js";
import { Badge } from "../ui/badge.js";
import { Facts } from "../ui/facts.js";
import { moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Failure, Notice } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";

/**
 * @typedef {object} Feed
 * @property {string} name
 * @property {string | null} url
 * @property {string | null} folder
 * @property {string | null} cron
 * @property {boolean} whenEmpty
 * @property {string} connection
 * @property {string | null} table
 * @property {boolean} running
 * @property {string | null} waiting
 * @property {string | null} lastRun
 * @property {keyof typeof OUTCOMES | null} lastOutcome
 * @property {string | null} lastError
 * @property {string | null} lastJob
 * @property {string | null} nextRun
 * @property {{run: string}} links
 */

const WAIT_SECONDS = 20;
const OUTCOMES = {
  loaded: { label: "Loaded", tone: "good" },
  unchanged: { label: "File unchanged", tone: "plain" },
  "not-empty": { label: "Table already filled", tone: "plain" },
  "no-files": { label: "No files", tone: "plain" },
  "load-failed": { label: "Load failed", tone: "bad" },
  error: { label: "Could not run", tone: "bad" },
};

/** @param {{feed: Feed, onRan: () => void, children: import('../types.js').Children}} props `children` is its heading */
export function FeedCard({ feed, onRan, children }) {
  const [ran, setRan] = useState("");
  const { run, busy, error } = useAction(async () => {
    setRan("");
    /** @type {Feed} */
    const after = await send("POST", `${feed.links.run}?wait=${WAIT_SECONDS}`);
    setRan(after.running ? "The run has been started." : "The run has ended.");
    onRan();
  });
  const { label, tone } = stateOf(feed);
  const facts = {
    Table: html`${feed.table ?? "Named after the file"} <small>${feed.connection}</small>`,
    Schedule: scheduleOf(feed),
    "Last run": feed.lastRun ? time(feed.lastRun) : "Never",
    "Next run": nextRunOf(feed),
    "Last job": feed.lastJob && html`<a href=${href(["jobs", feed.lastJob])}>See its report</a>`,
  };
  return html`
    <section class="card feed" aria-label=${feed.name}>
      <header class="card-head">
        <div>
          <div class="row"><h2>${children}</h2><${Badge} tone=${tone}>${label}<//></div>
          <code class="muted">${feed.url ?? feed.folder}</code>
        </div>
        <div class="row">
          <small role="status">${ran}</small>
          ${hasRole("load") && html`<button type="button" aria-disabled=${busy} onClick=${run}>${busy ? "Running…" : "Run now"}</button>`}
        </div>
      </header>
      <${Failure} error=${error} />
      ${feed.lastError && html`<${Notice} tone="bad">${feed.lastError}<//>`}
      ${feed.waiting && html`<${Notice}>${`“${feed.waiting}” is still being written, and loads once it is complete.`}<//>`}
      <${Facts} of=${facts} />
    </section>
  `;
}

/** @param {Feed} feed */
function stateOf(feed) {
  const { running, lastOutcome } = feed;
  // Each look at a watched folder is a run, which would make the badge flicker.
  if (running && !isWatched(feed)) return { label: "Running", tone: "info" };
  return lastOutcome ? OUTCOMES[lastOutcome] : { label: "Not run yet", tone: "plain" };
}

/** @param {Feed} feed */
function scheduleOf({ cron, folder, whenEmpty }) {
  const usual = folder ? "Watches the folder" : "When Sluice starts";
  return [cron ? html`<code>${cron}</code>` : usual, whenEmpty && ", if the table is empty"];
}

/** @param {Feed} feed */
function nextRunOf(feed) {
  if (isWatched(feed)) return "When a file arrives";
  return feed.nextRun ? time(feed.nextRun) : "None planned";
}

/** @param {Feed} feed */
function isWatched({ folder, cron }) {
  return folder !== null && cron === null;
}

/** @param {string} instant */
function time(instant) {
  return html`<time datetime=${instant}>${moment(instant)}</time>`;
}
