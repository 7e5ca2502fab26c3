import { useRef, useState } from "preact/hooks";
import { href } from "../router.js";
import { keyOption } from "../session/key-option.js";
import { mayEditSchemas } from "../session/state.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Card } from "../ui/page.js";
import { Notice } from "../ui/states.js";
import { curlCommand } from "./curl.js";
import { SaveSchema } from "./save-schema.js";

/**
 * The two ways to repeat an import: a stored schema, and a command.
 *
 * @param {{plan: import('./plan.js').Plan}} props
 */
export function NextTime({ plan }) {
  const [saving, setSaving] = useState(false);
  const [saved, setSaved] = useState(
    /** @type {import('../types.js').StoredSchema | null} */ (null),
  );
  const [copied, setCopied] = useState("");
  const code = useRef(/** @type {HTMLElement | null} */ (null));
  const command = curlCommand(plan.preview.file, plan.options);
  const savable = mayEditSchemas();
  const sound = plan.preview.schema !== null && plan.preview.problems.length === 0;

  async function copy() {
    try {
      await navigator.clipboard.writeText(command);
      setCopied(command);
    } catch {
      // Browsers keep the clipboard from a page that is served over plain HTTP.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return html`
    <${Card}
      title="For next time"
      hint=${savable && "A schema remembers these columns, their types and how the file is read."}
      actions=${savable && html`<button type="button" disabled=${!sound} onClick=${() => setSaving(true)}>Save as a schema</button>`}
    >
      ${
        saved &&
        html`
          <${Notice} tone="good">
            <strong><a href=${href(["schemas", saved.name])}>${saved.name}</a></strong> is saved
            as version ${saved.version}. With the next file, choose “A stored schema”.
          <//>
        `
      }
      <div class="command">
        <div class="row">
          <small>The same import from a terminal, in the file’s folder${keyOption() && ", with your key in API_KEY"}</small>
          <button type="button" class="quiet small" aria-live="polite" onClick=${copy}>
            <${Icon}
              name=${copied === command ? "check" : "copy"}
            />${copied === command ? "Copied" : "Copy"}
          </button>
        </div>
        <pre ref=${code} tabindex="0" role="group" aria-label="curl command">${command}</pre>
      </div>
      ${saving && html`<${SaveSchema} plan=${plan} onSaved=${setSaved} onClose=${() => setSaving(false)} />`}
    <//>
  `;
}
