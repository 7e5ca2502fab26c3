import { getAll, url } from "../api.js";
import { href } from "../router.js";
import { html } from "../ui/html.js";
import { Page } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { useLoad } from "../ui/use-load.js";
import { useRefresh } from "../ui/use-refresh.js";
import { FeedCard } from "./feed-card.js";

/** @import { Feed } from './feed-card.js' */

const EXAMPLE = `sluice.feeds.prices.url=https://example.com/prices.csv
sluice.feeds.prices.cron=30 6 * * *
sluice.feeds.prices.options.mode=replace

sluice.feeds.orders.folder=/srv/inbox
sluice.feeds.orders.options.table=orders`;

export function FeedList() {
  const feeds = useLoad((signal) => getAll(url(["feeds"]), signal), []);
  useRefresh(feeds, (all) => all.length > 0);
  /** @param {Feed} feed */
  const card = (feed) => html`
    <${FeedCard} key=${feed.name} feed=${feed} onRan=${feeds.reload}>
      <a href=${href(["feeds", feed.name])}>${feed.name}</a>
    <//>
  `;
  return html`
    <${Page} title="Feeds" lead="Web addresses and folders whose files load by themselves.">
      <${Loaded} of=${feeds}>
        ${(/** @type {Feed[]} */ all) => (all.length > 0 ? all.map(card) : html`<${NoFeeds} />`)}
      <//>
    <//>
  `;
}

function NoFeeds() {
  return html`
    <div class="card">
      <${Empty} title="No feeds yet">
        <p>
          Whoever runs Sluice adds a feed to its settings, and restarts it. These lines fetch a file
          each morning, and watch a folder:
        </p>
        <pre>${EXAMPLE}</pre>
      <//>
    </div>
  `;
}
