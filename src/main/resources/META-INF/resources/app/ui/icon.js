import { html } from "./html.js";

const PATHS = {
  sluice:
    "M4 12.5V3h16v9.5M12 3v3.5M8 6.5h8v5H8zM2 16.5q2.5-2 5 0t5 0 5 0 5 0M2 21q2.5-2 5 0t5 0 5 0 5 0",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 8v.1",
  arrow: "M4 12h16M15 7l5 5-5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  close: "M6 6l12 12M18 6L6 18",
  key: "M8 11a4.5 4.5 0 100 9 4.5 4.5 0 000-9M11.2 12.3L20 3.5M16.5 7l3 3",
  plus: "M12 5v14M5 12h14",
};

/** @param {{name: keyof typeof PATHS}} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}
