// Edits outlive their view, so that a look at a table or an older version loses nothing.
import { useState } from "preact/hooks";

/** @typedef {import('./draft.js').Draft} Draft */

/** @type {Map<string, Draft>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if (drafts.size > 0) event.preventDefault();
});

/**
 * A schema's unsaved draft, if it has one, and a function that replaces it.
 *
 * @param {string} name
 * @returns {[Draft | undefined, (draft: Draft) => void]}
 */
export function useUnsaved(name) {
  const [, redraw] = useState({});
  /** @param {Draft} draft */
  function keep(draft) {
    drafts.set(name, draft);
    redraw({});
  }
  return [drafts.get(name), keep];
}

/** @param {string} name */
export function forget(name) {
  drafts.delete(name);
}
