import { useMemo } from "preact/hooks";
import { ApiError } from "../api.js";
import { href, navigate } from "../router.js";
import { currentSession } from "../session/state.js";
import { bytes } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Card, Page } from "../ui/page.js";
import { Failure, Loading, Notice } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { Columns } from "./columns.js";
import { Destination } from "./destination.js";
import { FirstRows } from "./first-rows.js";
import { Launch } from "./launch.js";
import { matchingOf } from "./matches.js";
import { NextTime } from "./next-time.js";
import { intoOf, planOf } from "./plan.js";
import { Reading } from "./reading.js";
import { PreviewNotes, Problems } from "./remarks.js";

/**
 * Everything between the upload and the job. The controls stay when a preview is refused, since
 * they are how to mend it.
 *
 * @param {{file: import('../types.js').StoredFile, setup: URLSearchParams}} props
 */
export function Workbench({ file, setup }) {
  const planning = useLoad((signal) => planOf(file.id, setup, signal), [file.id, setup.toString()]);
  const { error, loading, reload } = planning;
  const plan = error ? undefined : planning.value;
  const ownTables = currentSession()?.tables;
  // With no table chosen, the preview tries the one that is named after the file.
  const homeless =
    ownTables && !setup.has("table") && error instanceof ApiError && error.status === 403;
  const matching = useMemo(() => plan && matchingOf(plan), [plan]);
  const actions = html`
    ${
      setup.size > 0 &&
      html`<button type="button" class="quiet" onClick=${() => navigate(href(["import", file.id]))}>
        Reset the set-up
      </button>`
    }
    <a class="button" href="#/">Choose another file</a>
  `;
  return html`
    <div class="workbench" aria-busy=${loading}>
      <${Page}
        title=${file.name ?? "Your file"}
        lead="${bytes(file.bytes)}, uploaded. Check it, then load it."
        actions=${actions}
      >
        <${Card}
          title="Your file"
          hint="As Sluice reads it. If something looks wrong, change it here."
        >
          <${Reading} setup=${setup} dialect=${plan?.preview.dialect} />
          ${
            homeless
              ? html`<${Notice}>Your key is for <strong>${ownTables.join(", ")}</strong>. Choose the table below, and the first rows appear here.<//>`
              : html`<${Failure} error=${error} onRetry=${reload} />`
          }
          ${!plan && !error && html`<${Loading} label="Reading the first rows…" />`}
          ${
            plan &&
            html`
              <${Problems} plan=${plan} about="file" />
              <${FirstRows} plan=${plan} matching=${matching} />
              <${PreviewNotes} plan=${plan} />
            `
          }
        <//>
        ${(planning.value || error) && html`<${Destination} into=${intoOf(setup, planning.value?.preview)} setup=${setup} plan=${plan} />`}
        ${
          plan?.placed &&
          html`
            <${Columns} setup=${setup} plan=${plan} matching=${matching} />
            <${NextTime} plan=${plan} />
          `
        }
        <${Launch} fileId=${file.id} plan=${plan} matching=${matching} homeless=${homeless} loading=${loading} onStale=${reload} />
      <//>
    </div>
  `;
}
