import { useEffect } from "preact/hooks";
import { html } from "./html.js";

/** @typedef {import('../types.js').Children} Children */

/**
 * A view with its heading, which also names the browser's tab.
 *
 * @param {{title: string, lead?: Children, back?: {href: string, label: string}, actions?: Children, children?: Children}} props
 */
export function Page({ title, lead, back, actions, children }) {
  useEffect(() => {
    document.title = `${title} · Sluice`;
  }, [title]);
  return html`
    <div class="page">
      <header class="page-head">
        <div>
          ${back && html`<a class="back" href=${back.href}>${back.label}</a>`}
          <h1>${title}</h1>
          ${lead && html`<div class="lead">${lead}</div>`}
        </div>
        ${actions && html`<div class="row">${actions}</div>`}
      </header>
      ${children}
    </div>
  `;
}

/** @param {{title: string, hint?: Children, actions?: Children, children?: Children}} props */
export function Card({ title, hint, actions, children }) {
  return html`
    <section class="card" aria-label=${title}>
      <header class="card-head">
        <div>
          <h2>${title}</h2>
          ${hint && html`<p class="muted">${hint}</p>`}
        </div>
        ${actions && html`<div class="row">${actions}</div>`}
      </header>
      ${children}
    </section>
  `;
}
