// Every request to Sluice goes through this file.
import { queryString } from "./router.js";

const RECONNECT_MILLIS = 1500;

/** A refused or failed request. Its message says what to change. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} code
   * @param {string} detail
   */
  constructor(status, code, detail) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/**
 * An API path from its segments: `url(['jobs', id, 'errors'], {limit: 50})`.
 *
 * @param {string[]} path
 * @param {import('./router.js').Parameters} [parameters]
 */
export function url(path, parameters = {}) {
  return `/v1/${path.map(encodeURIComponent).join("/")}${queryString(parameters)}`;
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export function get(address, signal) {
  return send("GET", address, undefined, signal);
}

/**
 * The items of every page of a list.
 *
 * @param {string} address
 * @param {AbortSignal} [signal]
 * @returns {Promise<any[]>}
 */
export async function getAll(address, signal) {
  const pages = [await get(address, signal)];
  while (pages.at(-1).next) pages.push(await get(pages.at(-1).next, signal));
  return pages.flatMap((page) => page.items);
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export async function getBlob(address, signal) {
  return (await request(address, { signal })).blob();
}

/**
 * Sends JSON, and resolves to the answer's JSON or to null. A string is taken to be JSON already.
 *
 * @param {'GET' | 'POST' | 'PUT' | 'DELETE'} method
 * @param {string} address
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(method, address, body, signal) {
  const headers = new Headers({ Accept: "application/json" });
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const json = typeof body === "string" ? body : JSON.stringify(body);
  const response = await request(address, { method, headers, body: json, signal });
  const text = await response.text().catch(() => {
    signal?.throwIfAborted();
    // This is how a query that fails after its first rows ends.
    throw new ApiError(0, "broken-answer", "The answer broke off before its end.");
  });
  return text ? parseJson(text) : null;
}

/**
 * Posts a file, which the browser streams from disk, and resolves to the answer's JSON.
 *
 * @param {string} address
 * @param {File} file
 * @param {{onProgress?: (sentBytes: number) => void, signal?: AbortSignal}} [how]
 * @returns {Promise<any>}
 */
export function upload(address, file, { onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    // Unlike fetch, this tells how much has been sent.
    const transfer = new XMLHttpRequest();
    transfer.open("POST", address);
    transfer.setRequestHeader("Content-Type", "application/octet-stream");
    transfer.setRequestHeader("Content-Disposition", disposition(file.name));
    transfer.upload.onprogress = (event) => onProgress?.(event.loaded);
    transfer.onload = () => {
      if (transfer.status < 300) resolve(parseJson(transfer.responseText));
      else reject(refusal(transfer.status, transfer.responseText));
    };
    transfer.onerror = () =>
      reject(
        new ApiError(
          0,
          "broken-upload",
          "The upload broke off. Check that this is a file, not a folder, and that Sluice is running.",
        ),
      );
    transfer.onabort = () => reject(signal?.reason);
    signal?.addEventListener("abort", () => transfer.abort());
    transfer.send(file);
  });
}

/**
 * Deletes an upload that is no longer wanted. If that fails, the person has nothing to do about it.
 *
 * @param {string} id
 */
export function discardFile(id) {
  send("DELETE", url(["files", id])).catch(() => {});
}

/**
 * Follows an event stream until the returned function is called. A stream that drops is opened
 * again, also after a proxy's error page, where a browser would give up.
 *
 * @param {string} address
 * @param {(data: any) => void} onEvent
 * @param {() => void} onDropped
 */
export function listen(address, onEvent, onDropped) {
  /** @type {EventSource} */
  let source;
  let timer = 0;
  function open() {
    source = new EventSource(address);
    source.onmessage = (event) => onEvent(parseJson(event.data));
    source.onerror = () => {
      source.close();
      timer = setTimeout(open, RECONNECT_MILLIS);
      onDropped();
    };
  }
  open();
  return () => {
    clearTimeout(timer);
    source.close();
  };
}

/**
 * Like `JSON.parse`, but a number that JavaScript would change, such as a schema's 20-digit
 * maximum, becomes a raw value that `JSON.stringify` writes back digit for digit.
 *
 * @param {string} text
 * @returns {any}
 */
export function parseJson(text) {
  const json = /** @type {any} */ (JSON);
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const exact = (_key, value, context) =>
    typeof value === "number" && context?.source && context.source !== String(value)
      ? json.rawJSON(context.source)
      : value;
  return json.parse(text, exact);
}

/**
 * @param {string} address
 * @param {RequestInit} init
 */
async function request(address, init) {
  const response = await fetch(address, init).catch(() => {
    init.signal?.throwIfAborted();
    throw new ApiError(0, "unreachable", "Sluice does not answer. Check that it is running.");
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

/**
 * @param {number} status
 * @param {string} body
 */
function refusal(status, body) {
  try {
    const { code, detail } = JSON.parse(body);
    if (detail) return new ApiError(status, code, detail);
  } catch {
    // A proxy's error page is no JSON.
  }
  return new ApiError(status, "unexpected-answer", `The server answered with status ${status}.`);
}

/** @param {string} name */
function disposition(name) {
  const escaped = encodeURIComponent(name).replace(
    /['()*]/g,
    (c) => `%${c.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename*=UTF-8''${escaped}`;
}
