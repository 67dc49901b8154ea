// Serves the checkout on localhost, for the playground, the demos, the tests and the benchmark.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const root = fileURLToPath(new URL("..", import.meta.url));
/** Addresses that lead to the built playground. */
const PLAYGROUND = /^\/(?:build\/site|demos\/playground\/?)?(\?.*|)$/;

/** Resolves to the server and its origin. Port 0 takes any free one. */
export async function serve(port = 0) {
  // Cross-origin isolation gives the benchmark a finer clock.
  const setHeaders = (response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  };
  const serveFile = sirv(root, { dev: true, setHeaders });
  const server = createServer((request, response) => {
    const [, query] = PLAYGROUND.exec(request.url) ?? [];
    if (query === undefined) serveFile(request, response);
    else response.writeHead(302, { Location: `/build/site/${query}` }).end();
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { server, origin: `http://localhost:${server.address().port}` };
}
