import { getAll, url } from "../api.js";
import { useLoad } from "../ui/use-load.js";
import { hasEnded } from "./state.js";

/** @typedef {import('./types.js').Job} Job */

/**
 * The job that has loaded a job's rejects, or is loading them, or else null.
 *
 * @param {string | null} rejectsOf
 * @param {string} [besides] a job that does not count
 * @returns {import('../ui/use-load.js').Load<Job | null>}
 */
export function useSequel(rejectsOf, besides) {
  /** @param {Job} job */
  const counts = (job) =>
    job.id !== besides && !job.dryRun && (!hasEnded(job) || job.rows.loaded > 0);
  return useLoad(
    async (signal) => {
      const jobs = rejectsOf ? await getAll(url(["jobs"], { rejectsOf }), signal) : [];
      return jobs.find(counts) ?? null;
    },
    [rejectsOf],
  );
}
