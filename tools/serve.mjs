// Serves the checkout on localhost, for the demos, the tests and the benchmark.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Resolves to the server and its origin. Port 0 takes any free one. */
export async function serve(port = 0) {
  // Cross-origin isolation gives the benchmark a finer clock.
  const setHeaders = (response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  };
  const server = createServer(sirv(root, { dev: true, setHeaders }));
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { server, origin: `http://localhost:${server.address().port}` };
}
