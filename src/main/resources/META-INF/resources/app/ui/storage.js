/**
 * Nothing, if the browser's settings forbid it.
 *
 * @param {'sessionStorage' | 'localStorage'} kind
 */
export function storage(kind) {
  try {
    return window[kind];
  } catch {
    return undefined;
  }
}
