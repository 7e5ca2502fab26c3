import { upload, url } from "../api.js";
import { PIECE_BYTES, withBookmark } from "./bookmark.js";
import { uploadInPieces } from "./tus.js";

/**
 * @typedef {object} Progress
 * @property {number} sent bytes
 * @property {'checking' | 'sending' | 'waiting' | 'resumed'} phase
 */

/** @typedef {{onProgress: (progress: Progress) => void, signal: AbortSignal}} Watcher */

/**
 * Makes a stored file of one on disk. A small one takes a single request.
 *
 * @param {File} file
 * @param {Watcher} watcher
 * @returns {Promise<import('../types.js').StoredFile>}
 */
export function storeFile(file, watcher) {
  if (file.size > PIECE_BYTES)
    return withBookmark(file, (bookmark) => uploadInPieces(file, bookmark, watcher));
  return upload(url(["files"]), file, {
    signal: watcher.signal,
    onProgress: (sent) => watcher.onProgress({ sent, phase: "sending" }),
  });
}
