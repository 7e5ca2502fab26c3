import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { signIn } from "../api.js";
import { Field } from "../ui/field.js";
import { html } from "../ui/html.js";
import { Page } from "../ui/page.js";
import { Failure } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";
import { SignOut } from "./account.js";

export function SignInPage() {
  return html`
    <div class="sign-in">
      <${Page} title="Sign in" lead="This Sluice is open only to those who have a key.">
        <div class="card"><${KeyForm} /></div>
      <//>
    </div>
  `;
}

/** Covers the page when a session ends. What is under it stays as it is, and its requests wait. */
export function SignInAgain() {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const heading = useId();
  const open = () => dialog.current?.showModal();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return html`
    <dialog ref=${dialog} aria-labelledby=${heading} onClose=${open}>
      <div class="stack">
        <h2 id=${heading}>Sign in again</h2>
        <p>Your session has ended. Sign in with the same key, and you go on where you were.</p>
        <${KeyForm}><${SignOut} /><//>
      </div>
    </dialog>
  `;
}

/** @param {{children?: import('../types.js').Children}} props other buttons */
function KeyForm({ children }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const field = () => form.current?.querySelector("input");
  useLayoutEffect(() => field()?.focus(), []);
  const { run, busy, error } = useAction(async () => {
    // Read only now, as a password manager may fill the field without an event.
    await signIn(field()?.value.trim() ?? "").catch((refusal) => {
      field()?.focus();
      field()?.select();
      throw refusal;
    });
  });
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    run();
  }
  return html`
    <form ref=${form} class="stack" method="post" onSubmit=${submit}>
      <${Field} label="Key" hint="Whoever runs Sluice can give you one.">
        <input type="password" name="password" autocomplete="current-password" required />
      <//>
      <${Failure} error=${error} />
      <div class="row end">
        ${children}
        <button class="primary" aria-disabled=${busy}>Sign in</button>
      </div>
    </form>
  `;
}
