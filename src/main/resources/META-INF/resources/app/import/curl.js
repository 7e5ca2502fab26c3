import { url } from "../api.js";

/**
 * The command that does what the Load button does, to be run in the file's folder.
 *
 * @param {string} fileName
 * @param {import('./setup.js').Options} options
 */
export function curlCommand(fileName, options) {
  const all = Object.entries(options);
  // curl ends a field's name at the first =, which a column's name may hold.
  const constants = all.filter(([name]) => name.startsWith("set."));
  const fields = all
    .filter((option) => !constants.includes(option))
    .flatMap(([name, given]) => [given].flat().map((value) => `${name}=${value}`));
  const address = location.origin + url(["jobs"], { ...Object.fromEntries(constants), wait: 60 });
  return [
    `curl ${quoted(address)}`,
    // Unlike -F, this gives no meaning to an @, < or ; in the value.
    ...fields.map((field) => `--form-string ${quoted(field)}`),
    `-F ${quoted(`file=@${formPath(fileName)}`)}`,
  ].join(" \\\n  ");
}

/**
 * To curl, a comma or semicolon ends a path that is not in quotes, and `-` is the standard input.
 *
 * @param {string} name
 */
function formPath(name) {
  return /^\w[\w.-]*$/.test(name) ? name : `"./${name.replace(/["\\]/g, "\\$&")}"`;
}

/**
 * One word for the shell. Control characters are spelt out, as a terminal would act on them when
 * they are pasted.
 *
 * @param {string} text
 */
function quoted(text) {
  if (/^[\w@=:,./-]+$/.test(text)) return text;
  if (!/\p{Cc}/u.test(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  const escaped = text
    .replace(/['\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, (control) => encodeURIComponent(control).replaceAll("%", "\\x"));
  return `$'${escaped}'`;
}
