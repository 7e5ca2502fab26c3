import { get, url } from "../api.js";
import { JobList } from "../job/job-list.js";
import { href } from "../router.js";
import { html } from "../ui/html.js";
import { Card, Page } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { usePages } from "../ui/use-pages.js";
import { useRefresh } from "../ui/use-refresh.js";
import { FeedCard } from "./feed-card.js";

/** @import { Feed } from './feed-card.js' */

const JOBS_A_PAGE = 25;

/** @param {{name: string}} props */
export function FeedPage({ name }) {
  const load = useLoad((signal) => get(url(["feeds", name]), signal), [name]);
  useRefresh(load);
  return html`
    <${Page} title=${name} back=${{ href: href(["feeds"]), label: "All feeds" }}>
      <${Loaded} of=${load}>
        ${(/** @type {Feed} */ feed) => html`
          <${FeedCard} feed=${feed} onRan=${load.reload}>State<//>
          <${Jobs} feed=${feed} />
        `}
      <//>
    <//>
  `;
}

/** @param {{feed: Feed}} props */
function Jobs({ feed }) {
  const address = url(["jobs"], { startedBy: `feed:${feed.name}`, limit: JOBS_A_PAGE });
  const { page, pager } = usePages("Jobs", address, feed.lastJob);
  useRefresh(page);
  const none = html`<${Empty} title="No jobs yet"><p>Each file that this feed loads is listed here.</p><//>`;
  return html`
    <${Card} title="Its jobs">
      <${Loaded} of=${page}>
        ${(/** @type {{items: import('../job/types.js').Job[]}} */ { items }) => (items.length > 0 ? html`<${JobList} jobs=${items} />` : none)}
      <//>
      ${pager}
    <//>
  `;
}
