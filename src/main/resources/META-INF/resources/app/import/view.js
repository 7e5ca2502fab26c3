import { url } from '../api.js';
import { href, navigate } from '../router.js';
import { DropZone, useUpload } from '../ui/drop-zone.js';
import { html } from '../ui/html.js';
import { Page } from '../ui/page.js';

export function View() {
  const upload = useUpload(url(['jobs']), (job) => navigate(href(['jobs', job.id])));
  return html`<${Page} title="Import a file"><${DropZone} large upload=${upload} title="Drop a CSV file here" /><//>`;
}
