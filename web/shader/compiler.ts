// Compiles users' GLSL. It is fetched on first use, with its part of the core.
import { ISO_COMPILE_FAILED, ISO_COMPILING } from "../../build/generated/abi.js";
import { chunk } from "../../build/generated/shaders-chunk.js";
import type { Core } from "../core.js";
import { IsolineError, invalid } from "../errors.js";
import type { Creator } from "./shader.js";
import { uniformBindings } from "./uniform-bindings.js";

const POLL_MILLISECONDS = 2;

function compileError(file: string, log: string): IsolineError {
  const diagnostics = [...log.matchAll(/^(\d+): (.*)/gm)].map(([, line, message = ""]) => ({
    file,
    line: Number(line),
    message,
  }));
  const lines = diagnostics.map(({ line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`);
  return new IsolineError("shader-compile", lines.join("\n"), { diagnostics });
}

/** @internal Resolves to the handle of compiled code. */
export async function compile(core: Core, creator: Creator, glsl: string, name: string): Promise<number> {
  if (typeof glsl !== "string") throw invalid(name, "a string of GLSL", glsl);
  core.checkAlive(name);
  core.provide(uniformBindings(core));
  await core.link(chunk);
  // A NUL would end the text early; as another control character it is refused on its line.
  const source = glsl.replaceAll("\0", "\x7f");
  const handle = core.borrow(name, 3 * glsl.length + 1, (address) =>
    core.create(name, () => core.wasm[creator](core.draw, core.writeString(source, address))),
  );
  for (;;) {
    core.checkAlive(name);
    core.noticeLoss();
    const status = core.wasm.iso_shader_status(core.draw, handle, false);
    if (status === ISO_COMPILE_FAILED) break;
    if (status !== ISO_COMPILING) return handle;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  const error = compileError(name, core.readString(core.wasm.iso_shader_log(core.draw, handle)));
  core.wasm.iso_destroy_shader(core.draw, handle);
  throw error;
}
