import { currentSession } from "./state.js";

/** What curl needs to be let in, if anything. It names a variable, as commands get passed around. */
export function keyOption() {
  return currentSession()?.name ? ' -H "Authorization: Bearer $API_KEY"' : "";
}
