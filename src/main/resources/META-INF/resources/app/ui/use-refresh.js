import { useEffect } from "preact/hooks";

const PAUSE_MILLIS = 2000;

/**
 * Loads a value again a moment after each answer, until a request fails.
 *
 * @template T
 * @param {import('./use-load.js').Load<T>} load
 * @param {(value: T) => boolean} [mayChange]
 */
export function useRefresh({ value, reload }, mayChange = () => true) {
  useEffect(() => {
    if (value === undefined || !mayChange(value)) return undefined;
    const timer = setTimeout(reload, PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [value]);
}
