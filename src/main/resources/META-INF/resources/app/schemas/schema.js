import { useState } from "preact/hooks";
import { ApiError, get, send, url } from "../api.js";
import { href, navigate } from "../router.js";
import { isLimited, mayEditSchemas } from "../session/state.js";
import { Dialog } from "../ui/dialog.js";
import { moment } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { ImportLink } from "../ui/import-link.js";
import { Page } from "../ui/page.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";
import { useLoad } from "../ui/use-load.js";
import { Editor } from "./editor.js";
import { forget } from "./unsaved.js";
import { Contents, OldVersion, Versions } from "./versions.js";

/** @typedef {import('../types.js').StoredSchema} StoredSchema */

/** @param {{name: string, query: URLSearchParams}} props */
export function SchemaPage({ name, query }) {
  const loaded = useLoad((signal) => newestVersion(name, signal), []);
  const [saved, setSaved] = useState(/** @type {StoredSchema | null} */ (null));
  const [deleting, setDeleting] = useState(false);
  const newest = saved ?? loaded.value;
  const editable = mayEditSchemas();
  const asked = query.get("version");

  /** @param {unknown} schema */
  async function save(schema) {
    // Such a browser has rounded the long numbers while reading them.
    if (!("rawJSON" in JSON))
      throw new Error(
        "This browser is too old to save a schema exactly. Update it, or use another.",
      );
    setSaved(await send("PUT", url(["schemas", name]), schema));
    forget(name);
    navigate(href(["schemas", name]), { replace: true });
    // The button that had the focus is about to go.
    document.querySelector("main")?.focus({ preventScroll: true });
  }

  function content() {
    if (!newest && !(editable && query.has("new"))) {
      return html`<${Empty} title="There is no such schema"><p>It may have been deleted.</p><//>`;
    }
    const old = newest && asked && asked !== String(newest.version);
    const current = editable
      ? html`<${Editor} name=${name} stored=${newest} onSave=${save} />`
      : html`
          <${Notice}>Changing a schema needs a key with the role admin${isLimited() && ", for all connections and tables"}.<//>
          <${Contents} schema=${newest?.document} />
        `;
    return html`
      ${old ? html`<${OldVersion} key=${asked} name=${name} version=${asked} onRestore=${save} />` : current}
      ${newest && html`<${Versions} key=${newest.version} name=${name} newest=${newest.version} />`}
    `;
  }

  const actions = html`
    ${editable && html`<button type="button" onClick=${() => setDeleting(true)}>Delete</button>`}
    <${ImportLink} setup=${{ schema: name }}><${Icon} name="upload" />Import with this schema<//>
  `;
  return html`
    <${Page}
      title=${name}
      back=${{ href: href(["schemas"]), label: "Schemas" }}
      lead=${newest && html`<span role="status">Version ${newest.version}, saved ${moment(newest.createdAt)}</span>`}
      actions=${newest && actions}
    >
      <${Loaded} of=${loaded}>${content}<//>
      ${deleting && html`<${DeleteDialog} name=${name} onClose=${() => setDeleting(false)} />`}
    <//>
  `;
}

/** @param {{name: string, onClose: () => void}} props */
function DeleteDialog({ name, onClose }) {
  const { run, busy, error } = useAction(async () => {
    await send("DELETE", url(["schemas", name]));
    forget(name);
    navigate(href(["schemas"]), { replace: true });
  });
  return html`
    <${Dialog}
      title="Delete “${name}”?"
      confirm="Delete schema"
      danger
      busy=${busy}
      error=${error}
      onConfirm=${run}
      onClose=${onClose}
    >
      <p>All its versions go, for good. Tables and their rows stay as they are.</p>
    <//>
  `;
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<StoredSchema | null>}
 */
async function newestVersion(name, signal) {
  // The API reads orders@3 as orders, but would store nothing under that name.
  if (name.includes("@")) return null;
  try {
    return (await get(url(["schemas", name, "versions"], { limit: 1 }), signal)).items[0];
  } catch (error) {
    if (error instanceof ApiError && error.code === "schema-not-found") return null;
    throw error;
  }
}
