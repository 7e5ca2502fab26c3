import { useEffect, useRef, useState } from "preact/hooks";
import { storeFile } from "../upload/store-file.js";
import { CANCELLED } from "../upload/tus.js";
import { bytes } from "./format.js";
import { html } from "./html.js";
import { Icon } from "./icon.js";
import { Failure } from "./states.js";

/** @import { Progress } from '../upload/store-file.js' */
/** @typedef {{file?: File, progress?: Progress, error?: Error}} UploadState */
/** @typedef {UploadState & {send: (file: File) => Promise<void>, cancel: () => void}} Upload */

const PHASES = {
  sending: "",
  checking: "Part of this file may be here already. Comparing…",
  waiting: "The upload was interrupted. It goes on by itself as soon as Sluice answers.",
  resumed: "Going on from where the upload stopped.",
};

/**
 * Stores one file at a time. Leaving the view stops it, and a large one can then be resumed.
 *
 * @param {(stored: import('../types.js').StoredFile, file: File, signal: AbortSignal) => unknown} onDone
 * @returns {Upload}
 */
export function useUpload(onDone) {
  const [state, setState] = useState(/** @type {UploadState} */ ({}));
  const running = useRef(new AbortController());
  useEffect(() => () => running.current.abort(), []);

  function cancel() {
    running.current.abort(CANCELLED);
    setState({});
  }

  /** @param {File} file */
  async function send(file) {
    running.current.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ file });
    try {
      const onProgress = (/** @type {Progress} */ progress) =>
        signal.aborted || setState({ file, progress });
      await onDone(await storeFile(file, { signal, onProgress }), file, signal);
    } catch (error) {
      if (!signal.aborted) setState({ error: /** @type {Error} */ (error) });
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
    const { sent = 0, phase = "sending" } = upload.progress ?? {};
    return html`
      <div class="drop-zone ${size}">
        <${Icon} name="file" />
        <strong role="status">Uploading ${name}</strong>
        <progress aria-label="Upload" max=${total || 1} value=${sent}></progress>
        <span class="muted">${bytes(sent)} of ${bytes(total)}. Stay on this page until it is done.</span>
        <span class="upload-phase ${phase}" role="status">${PHASES[phase]}</span>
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
