// A draft is the stored document with edits laid over it, so what is not edited stays as it was.

/** @typedef {import('../types.js').TableSchema} TableSchema */
/** @typedef {Record<string, any>} Json */

/**
 * A field, and the handle by which the draft's keys refer to it while its name is being typed. A
 * stored field's handle is its stored name.
 *
 * @typedef {{handle: string, field: import('../types.js').Field}} Entry
 */

/** @typedef {{document: Json, entries: Entry[]}} Draft */

let handles = 0;

/**
 * @param {import('../types.js').Field} [field]
 * @returns {Entry}
 */
export function newEntry(field = { name: "", type: "string" }) {
  return { handle: `\0${handles++}`, field };
}

/**
 * @param {TableSchema} [document] none for a new schema
 * @returns {Draft}
 */
export function draftOf(document) {
  if (!document) return { document: {}, entries: [newEntry()] };
  const seen = new Set();
  const entries = document.fields.map((field) => {
    const entry = seen.has(field.name) ? newEntry(field) : { handle: field.name, field };
    seen.add(field.name);
    return entry;
  });
  return { document, entries };
}

/**
 * @param {Draft} draft
 * @returns {TableSchema}
 */
export function documentOf({ document, entries }) {
  const names = namesOf(entries);
  return {
    ...mapKeys(document, (handle) => names.get(handle) ?? handle),
    fields: entries.map(({ field }) => field),
  };
}

/**
 * Each field's present name, by its handle.
 *
 * @param {Entry[]} entries
 */
export function namesOf(entries) {
  return new Map(entries.map(({ handle, field }) => [handle, field.name]));
}

/**
 * @param {Draft} draft
 * @param {string} handle
 */
export function isInKey({ document }, handle) {
  const used = new Set();
  mapKeys(document, (each) => (used.add(each), each));
  return used.has(handle);
}

/**
 * A key may be a single string, and a list may be absent.
 *
 * @param {any} value
 * @returns {any[]}
 */
export function listOf(value) {
  return [value ?? []].flat();
}

/**
 * A copy with a property set, or removed if the value is undefined. An object or list that this
 * leaves empty goes too.
 *
 * @param {Json | undefined} object
 * @param {string[]} path
 * @param {unknown} value
 * @returns {any}
 */
export function withProperty(object, [name, ...rest], value) {
  const inner = rest.length > 0 ? withProperty(object?.[name], rest, value) : value;
  const copy = { ...object, [name]: inner };
  if (inner === undefined || ["{}", "[]"].includes(JSON.stringify(inner))) delete copy[name];
  return copy;
}

/**
 * A copy in which each mention of one of the schema's own fields in a key has been replaced.
 *
 * @param {Json} document
 * @param {(handle: string) => string} replace
 */
function mapKeys(document, replace) {
  const key = (/** @type {string | string[]} */ parts) =>
    typeof parts === "string" ? replace(parts) : parts.map(replace);
  const foreignKey = (/** @type {Json} */ { fields, reference, ...others }) => ({
    ...others,
    fields: key(fields),
    reference: reference.resource ? reference : { ...reference, fields: key(reference.fields) },
  });
  const { primaryKey, uniqueKeys, foreignKeys } = document;
  return {
    ...document,
    ...(primaryKey && { primaryKey: key(primaryKey) }),
    ...(uniqueKeys && { uniqueKeys: uniqueKeys.map(key) }),
    ...(foreignKeys && { foreignKeys: foreignKeys.map(foreignKey) }),
  };
}
