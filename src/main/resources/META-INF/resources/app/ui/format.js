const WHOLE = new Intl.NumberFormat("en");
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const BYTE_UNITS = ["kB", "MB", "GB", "TB"];

/** Table Schema's types, in plain words. */
export const TYPE_NAMES = new Map([
  ["string", "Text"],
  ["integer", "Whole number"],
  ["number", "Number"],
  ["boolean", "Yes or no"],
  ["date", "Date"],
  ["time", "Time"],
  ["datetime", "Date and time"],
  ["year", "Year"],
  ["yearmonth", "Year and month"],
  ["duration", "Duration"],
  ["object", "JSON object"],
  ["array", "JSON array"],
  ["list", "List"],
  ["geopoint", "Map point"],
  ["geojson", "GeoJSON"],
  ["any", "Anything"],
]);

/** @param {string} [type] */
export function typeName(type = "string") {
  return TYPE_NAMES.get(type) ?? type;
}

/** @param {string | undefined} type */
export function isNumeric(type) {
  return type === "integer" || type === "number";
}

/** @param {number} number */
export function count(number) {
  return WHOLE.format(number);
}

/**
 * "1 row", "2,500 rows".
 *
 * @param {number} number
 * @param {string} noun
 */
export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} size */
export function bytes(size) {
  if (size < 1000) return plural(size, "byte");
  const power = Math.min(BYTE_UNITS.length, Math.floor(Math.log10(size) / 3));
  return `${(size / 1000 ** power).toFixed(1)} ${BYTE_UNITS[power - 1]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {string} instant as the API writes it */
export function moment(instant) {
  return MOMENT.format(new Date(instant));
}
