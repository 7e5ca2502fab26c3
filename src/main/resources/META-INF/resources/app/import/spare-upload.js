// A file that this tab uploaded and gave to no job need not wait for its retention time. It goes when
// the next takes its place: until then, Back still leads to it.
import { discardFile } from "../api.js";
import { storage } from "../ui/storage.js";

const KEY = "sluice.spareUpload";

/** @param {string} fileId */
export function replaceUpload(fileId) {
  const spare = storage("sessionStorage")?.getItem(KEY);
  storage("sessionStorage")?.setItem(KEY, fileId);
  if (spare) discardFile(spare);
}

/** @param {string} fileId which a job needs, if only to be retried */
export function keepUpload(fileId) {
  if (storage("sessionStorage")?.getItem(KEY) === fileId)
    storage("sessionStorage")?.removeItem(KEY);
}
