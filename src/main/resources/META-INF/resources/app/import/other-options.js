import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { change, optionsOf } from "./setup.js";

const WITH_CONTROLS = new Set(
  "delimiter encoding header headerRows dateOrder decimalChar nullValues skipFooter connection table schema mode key maxErrors mapping extraColumns".split(
    " ",
  ),
);

/**
 * Options that came with a link or a suggestion and have no control, so that none acts unseen.
 *
 * @param {{setup: URLSearchParams}} props
 */
export function OtherOptions({ setup }) {
  const others = Object.entries(optionsOf(setup)).filter(
    ([name]) => !WITH_CONTROLS.has(name) && !name.startsWith("set."),
  );
  if (others.length === 0) return null;
  return html`
    <div class="row">
      <small>Other options</small>
      ${others.map(
        ([name, value]) => html`
          <button
            type="button"
            class="small"
            aria-label="Remove ${name}=${value}"
            onClick=${() => change({ [name]: null })}
          >
            <code>${name}=${String(value)}</code><${Icon} name="close" />
          </button>
        `,
      )}
    </div>
  `;
}
