import { useEffect, useRef, useState } from "preact/hooks";
import { upload } from "../api.js";
import { bytes } from "./format.js";
import { html } from "./html.js";
import { Icon } from "./icon.js";
import { Failure } from "./states.js";

/** @typedef {{send: (file: File) => Promise<void>, cancel: () => void, file?: File, sent: number, error?: Error}} Upload */

/**
 * Sends one file at a time to an address. Leaving the view cancels it.
 *
 * @param {string} address
 * @param {(answer: any, file: File, signal: AbortSignal) => unknown} onDone
 * @returns {Upload}
 */
export function useUpload(address, onDone) {
  const [state, setState] = useState(
    /** @type {{file?: File, sent: number, error?: Error}} */ ({ sent: 0 }),
  );
  const running = useRef(new AbortController());
  useEffect(() => () => running.current.abort(), []);

  function cancel() {
    running.current.abort();
    setState({ sent: 0 });
  }

  /** @param {File} file */
  async function send(file) {
    running.current.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ file, sent: 0 });
    try {
      const onProgress = (/** @type {number} */ sent) => setState({ file, sent });
      await onDone(await upload(address, file, { signal, onProgress }), file, signal);
    } catch (error) {
      if (!signal.aborted) setState({ sent: 0, error: /** @type {Error} */ (error) });
    }
  }

  return { ...state, send, cancel };
}

/**
 * Takes a file by drop or by the file chooser, and shows its upload.
 *
 * @param {{upload: Upload, title: string, hint?: string, large?: boolean}} props
 */
export function DropZone({ upload, title, hint, large }) {
  const [over, setOver] = useState(false);
  const [refusal, setRefusal] = useState(/** @type {Error | undefined} */ (undefined));
  const size = large ? "large" : "";

  /** @param {FileList | null | undefined} files */
  function take(files) {
    const [file, another] = files ?? [];
    setOver(false);
    setRefusal(another && new Error("Drop one file at a time."));
    if (file && !another) upload.send(file);
  }

  if (upload.file) {
    const { name, size: total } = upload.file;
    return html`
      <div class="drop-zone ${size}">
        <${Icon} name="file" />
        <strong role="status">Uploading ${name}</strong>
        <progress aria-label="Upload" max=${total || 1} value=${upload.sent}></progress>
        <span class="muted">${bytes(upload.sent)} of ${bytes(total)}. Stay on this page until it is done.</span>
        <button type="button" class="small" onClick=${upload.cancel}>Cancel upload</button>
      </div>
    `;
  }
  return html`
    <label
      class="drop-zone ${size} ${over ? "over" : ""}"
      onDragOver=${() => setOver(true)}
      onDragLeave=${() => setOver(false)}
      onDrop=${(/** @type {DragEvent} */ event) => take(event.dataTransfer?.files)}
    >
      <${Icon} name="upload" />
      <strong>${title}</strong>
      ${hint && html`<span class="muted">${hint}</span>`}
      <span class="button ${large ? "primary" : ""}">Choose a file</span>
      <input
        type="file"
        class="unseen"
        onChange=${(/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.target).files)}
      />
    </label>
    <${Failure} error=${refusal ?? upload.error} />
  `;
}
