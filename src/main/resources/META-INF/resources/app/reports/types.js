// The API's shapes that only the report views use. openapi/openapi.yaml describes them in full.

/** @typedef {{name: string, type: string, required: boolean, default?: string | null, description?: string | null}} Parameter */

/**
 * @typedef {object} Statement
 * @property {string} name
 * @property {string} connection
 * @property {'query' | 'command'} kind
 * @property {string | null} description
 * @property {Parameter[]} parameters
 */

/** @typedef {Record<string, string>} Arguments by their names in a request, such as `param.since` */

export {};
