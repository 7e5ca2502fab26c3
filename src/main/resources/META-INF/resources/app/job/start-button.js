import { useState } from "preact/hooks";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { Failure } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";

/** @typedef {import('./types.js').Job} Job */

/**
 * A button that starts a job, after a question if there is one.
 *
 * @param {object} props
 * @param {string} props.label
 * @param {string} [props.look] its classes
 * @param {{title: string, confirm: string, danger?: boolean, children: import('../types.js').Children}} [props.question]
 * @param {() => Promise<Job>} props.start
 * @param {(job: Job) => void} props.onStarted
 */
export function StartButton({ label, look, question, start, onStarted }) {
  const [asking, setAsking] = useState(false);
  const { run, busy, error } = useAction(async () => {
    const job = await start();
    setAsking(false);
    onStarted(job);
  });
  return html`
    <button
      type="button"
      class=${look}
      aria-disabled=${busy}
      onClick=${question ? () => setAsking(true) : run}
    >
      ${label}
    </button>
    ${!question && html`<${Failure} error=${error} />`}
    ${
      question &&
      asking &&
      html`<${Dialog} ...${question} busy=${busy} error=${error} onConfirm=${run} onClose=${() => setAsking(false)} />`
    }
  `;
}
