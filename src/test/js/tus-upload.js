// Uploads a file for TusClientIT. After two chunks it waits until its input is closed, and then
// leaves it to the client's own retries to get through a restart of the server.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Upload } from "tus-js-client";

const [server, key, file] = process.argv.slice(2);
const CHUNK = 500_000;
let chunks = 0;

const upload = new Upload(readFileSync(file), {
  endpoint: `${server}/v1/uploads`,
  headers: { Authorization: `Bearer ${key}` },
  metadata: { filename: basename(file) },
  chunkSize: CHUNK,
  retryDelays: Array(1000).fill(200),
  async onAfterResponse(request, response) {
    if (request.getMethod() === "HEAD" && response.getStatus() === 200) {
      console.log(`resumed at ${response.getHeader("Upload-Offset")}`);
    }
    if (request.getMethod() === "PATCH" && ++chunks === 2) {
      console.log("halfway");
      await once(process.stdin.resume(), "end");
    }
  },
  onSuccess: () => console.log(basename(upload.url)),
  onError: (error) => console.log(error.message),
});
upload.start();
