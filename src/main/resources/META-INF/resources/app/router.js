import { useEffect, useState } from "preact/hooks";

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Parameters */

/**
 * Where the person is: the decoded segments and the query of the address after its `#`.
 *
 * @typedef {{path: string[], query: URLSearchParams}} Route
 */

/**
 * A query with its `?`, or nothing. A list repeats its name, and absent values are left out.
 *
 * @param {Parameters} parameters
 */
export function queryString(parameters) {
  const query = new URLSearchParams();
  for (const [name, given] of Object.entries(parameters)) {
    for (const value of [given ?? []].flat()) query.append(name, String(value));
  }
  return query.size > 0 ? `?${query}` : "";
}

/**
 * The address of a view, such as `#/tables/default/orders?limit=50`.
 *
 * @param {string[]} path
 * @param {Parameters} [parameters]
 */
export function href(path, parameters = {}) {
  return `#/${path.map(encodeURIComponent).join("/")}${queryString(parameters)}`;
}

/**
 * Goes to an address. With `replace`, the Back button skips the present one.
 *
 * @param {string} address
 * @param {{replace?: boolean}} [how]
 */
export function navigate(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.assign(address);
}

/** @returns {Route} */
export function currentRoute() {
  const [path = "", ...query] = location.hash.slice(1).split("?");
  return {
    path: path.split("/").filter(Boolean).map(decoded),
    query: new URLSearchParams(query.join("?")),
  };
}

export function useRoute() {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A typed address may hold a bare %.
    return segment;
  }
}
