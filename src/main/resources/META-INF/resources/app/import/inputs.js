import { useEffect, useRef, useState } from "preact/hooks";
import { Field, Select, valueOf } from "../ui/field.js";
import { html } from "../ui/html.js";

const PAUSE_MILLIS = 350;

/** No option has this value. */
const OTHER = "\n";

/**
 * A text field that reports when typing pauses or ends, and is not overwritten while it is in use.
 *
 * @param {{value: string, onCommit: (text: string) => void}} props
 */
export function LiveInput({ value, onCommit, ...attributes }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const waiting = useRef({ timer: 0, text: /** @type {string | null} */ (null) });
  // What was typed last must not reach the address of the view that follows.
  useEffect(() => () => void take(), []);

  function take() {
    const { timer, text } = waiting.current;
    clearTimeout(timer);
    waiting.current.text = null;
    return text;
  }

  function commit() {
    const text = take();
    if (text !== null) onCommit(text);
  }

  /** @param {Event} event */
  function type(event) {
    const text = valueOf(event);
    setDraft(text);
    clearTimeout(waiting.current.timer);
    waiting.current = { text, timer: setTimeout(commit, PAUSE_MILLIS) };
  }

  function leave() {
    commit();
    setDraft(null);
  }

  return html`
    <input
      ...${attributes}
      autocomplete="off"
      autocapitalize="off"
      spellcheck=${false}
      value=${draft ?? value}
      onInput=${type}
      onChange=${commit}
      onBlur=${leave}
    />
  `;
}

/**
 * The usual values of an option, and a text field for any other.
 *
 * @param {{label: string, example: string, value: string, options: string[][], onChange: (value: string) => void}} props
 */
export function OpenChoice({ label, example, value, options, onChange }) {
  const [typing, setTyping] = useState(false);
  const other = typing || !options.some(([each]) => each === value);

  /** @param {string} chosen */
  function choose(chosen) {
    setTyping(chosen === OTHER);
    if (chosen !== OTHER) onChange(chosen);
  }

  return html`
    <div class="field">
      <${Field} label=${label}>
        <${Select}
          value=${other ? OTHER : value}
          options=${[...options, [OTHER, "Other…"]]}
          onChange=${choose}
        />
      <//>
      ${
        other &&
        html`<${LiveInput}
          aria-label="Other ${label.toLowerCase()}"
          placeholder=${example}
          value=${value}
          onFocus=${() => setTyping(true)}
          onCommit=${onChange}
        />`
      }
    </div>
  `;
}

/**
 * Radio buttons, each with a line of explanation.
 *
 * @param {object} props
 * @param {string} props.legend
 * @param {string} props.value
 * @param {{value: string, label: string, hint: string, disabled?: boolean}[]} props.choices
 * @param {(value: string) => void} props.onChange
 */
export function Tiles({ legend, value, choices, onChange }) {
  return html`
    <fieldset>
      <legend>${legend}</legend>
      <div class="tiles">
        ${choices.map(
          (choice) => html`
            <label class="tile">
              <input
                type="radio"
                name=${legend}
                checked=${choice.value === value}
                disabled=${choice.disabled}
                onChange=${() => onChange(choice.value)}
              />
              <strong>${choice.label}</strong>
              <small>${choice.hint}</small>
            </label>
          `,
        )}
      </div>
    </fieldset>
  `;
}
