import { useRef, useState } from "preact/hooks";

/**
 * Something that a button does. A second click while it is under way does nothing.
 *
 * @template {unknown[]} A
 * @param {(...values: A) => Promise<unknown>} action
 * @returns {{run: (...values: A) => Promise<void>, busy: boolean, error?: Error}}
 */
export function useAction(action) {
  const running = useRef(false);
  const [state, setState] = useState(
    /** @type {{busy: boolean, error?: Error}} */ ({ busy: false }),
  );
  /** @param {A} values */
  async function run(...values) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action(...values);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: /** @type {Error} */ (error) });
    } finally {
      running.current = false;
    }
  }
  return { run, ...state };
}
