import htm from "htm";
import { h } from "preact";

/** Templates in which every value is text or an element, never markup. */
export const html = htm.bind(h);
