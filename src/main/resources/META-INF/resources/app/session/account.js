import { signOut } from "../api.js";
import { Facts } from "../ui/facts.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icon.js";
import { Failure } from "../ui/states.js";
import { useAction } from "../ui/use-action.js";

const RIGHTS = {
  read: "It can look and download, but change nothing.",
  load: "It can import files, but not replace a table’s rows.",
  admin: "It can import files, and replace a table’s rows.",
};

/**
 * Who is signed in, and behind that what they may do.
 *
 * @param {{name: string, session: import('./state.js').Session}} props
 */
export function Account({ name, session: { role, connections, tables } }) {
  const shown = name.replace(/^key:/, "");
  return html`
    <button type="button" class="quiet small account" popovertarget="account">
      <span class="unseen">Signed in as </span><${Icon} name="key" /><span>${shown}</span>
    </button>
    <div id="account" popover="auto">
      <div class="stack">
        <p>The key <strong>${shown}</strong> has the role <strong>${role}</strong>. ${RIGHTS[role]}</p>
        <${Facts} of=${{ Connections: connections?.join(", "), Tables: tables?.join(", ") }} />
        <div class="row end"><${SignOut} /></div>
      </div>
    </div>
  `;
}

export function SignOut() {
  const { run, busy, error } = useAction(async () => {
    await signOut();
    // Nothing that the key has seen stays in memory for the next person.
    location.reload();
  });
  return html`
    <${Failure} error=${error} />
    <button type="button" aria-disabled=${busy} onClick=${run}>Sign out</button>
  `;
}
