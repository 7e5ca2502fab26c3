import { useState } from "preact/hooks";
import { getAll, url } from "../api.js";
import { href } from "../router.js";
import { keyOption } from "../session/key-option.js";
import { currentSession, hasRole } from "../session/state.js";
import { html } from "../ui/html.js";
import { Page } from "../ui/page.js";
import { paged } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";

/** @import { Statement } from './types.js' */

const REPORTS_A_PAGE = 60;

export function ReportList() {
  const statements = useLoad((signal) => getAll(url(["statements"]), signal), []);
  return html`
    <${Page} title="Reports" lead="Saved queries, as a table and a chart.">
      <div class="card">
        <${Loaded} of=${statements}>
          ${(/** @type {Statement[]} */ all) => html`<${Tiles} queries=${all.filter(({ kind }) => kind === "query")} />`}
        <//>
      </div>
    <//>
  `;
}

/** @param {{queries: Statement[]}} props */
function Tiles({ queries }) {
  const { start, end, pager } = paged("Reports", queries.length, REPORTS_A_PAGE, useState(0));
  if (queries.length === 0) return html`<${NoReports} />`;
  /** @param {Statement} query */
  const tile = ({ name, description, connection }) => html`
    <li key=${name}>
      <a href=${href(["reports", name])}>
        <strong>${name}</strong> <small>${connection}</small>
        ${description && html`<span class="muted">${description}</span>`}
      </a>
    </li>
  `;
  return html`
    <ul class="table-tiles report-tiles">${queries.slice(start, end).map(tile)}</ul>
    ${pager}
  `;
}

function NoReports() {
  if (currentSession()?.tables) {
    return html`
      <${Empty} title="No reports for this key">
        <p>It is limited to some tables, and a report can read any.</p>
      <//>
    `;
  }
  const command = `curl -X PUT ${location.origin}${url(["statements", "sales"])}${keyOption()} --json '{
  "sql": "select region, sum(amount) from orders group by region"}'`;
  return html`
    <${Empty} title="No reports yet">
      ${
        hasRole("admin")
          ? html`<p>A report is a query that someone has saved through the API, like this:</p>
              <pre>${command}</pre>`
          : html`<p>A report is a query that someone with the role admin has saved.</p>`
      }
      <p>To count or add up rows without one, open a table and group them.</p>
      <a class="button primary" href=${href(["tables"])}>Go to the tables</a>
    <//>
  `;
}
