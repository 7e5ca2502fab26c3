// Sluice keeps a file until it is deleted. One that this tab uploaded and gave to no job goes when
// the next takes its place: until then, Back still leads to it.
import { discardFile } from "../api.js";

const KEY = "sluice.spareUpload";

/** @param {string} fileId */
export function replaceUpload(fileId) {
  const spare = storage()?.getItem(KEY);
  storage()?.setItem(KEY, fileId);
  if (spare) discardFile(spare);
}

/** @param {string} fileId which a job needs, if only to be retried */
export function keepUpload(fileId) {
  if (storage()?.getItem(KEY) === fileId) storage()?.removeItem(KEY);
}

function storage() {
  try {
    return sessionStorage;
  } catch {
    // The browser's settings forbid it.
    return undefined;
  }
}
