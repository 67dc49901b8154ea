// The WebAssembly and the built-in font lie compressed in the scripts, so that bundlers need no configuration.
import { packed as packedMain, sizes } from "../build/generated/main.js";
import { packed as packedUnpacker } from "../build/generated/unpacker.js";

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** @internal Compiles a gzipped module, once. */
export function compilePacked(packed: string): Promise<WebAssembly.Module> {
  const module =
    compiled.get(packed) ??
    new Response(new Response(fromBase64(packed)).body?.pipeThrough(new DecompressionStream("gzip")))
      .arrayBuffer()
      .then(WebAssembly.compile);
  compiled.set(packed, module);
  // There may be memory next time.
  module.catch(() => compiled.delete(packed));
  return module;
}

/** @internal A fresh instance of a module that has a memory of its own. */
export async function instantiatePacked<Exports>(packed: string): Promise<Exports & { memory: WebAssembly.Memory }> {
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = await WebAssembly.instantiate(await compilePacked(packed), { env });
  (exports._initialize as () => void)();
  return exports as Exports & { memory: WebAssembly.Memory };
}

async function unpackMain(): Promise<[WebAssembly.Module, Uint8Array]> {
  const unpacker = await instantiatePacked<{ buffer(): number; unpack(...sizes: number[]): void }>(packedUnpacker);
  const [fontBytes, moduleBytes] = sizes;
  const buffer = new Uint8Array(unpacker.memory.buffer, unpacker.buffer(), fontBytes + moduleBytes);
  buffer.set(fromBase64(packedMain));
  unpacker.unpack(fontBytes, moduleBytes);
  return [await WebAssembly.compile(buffer.subarray(fontBytes)), buffer.slice(0, fontBytes)];
}

let shared: ReturnType<typeof unpackMain> | undefined;

/** @internal The compiled core and the built-in font. Each Draw makes an instance of its own from them. */
export function loadShared(): ReturnType<typeof unpackMain> {
  shared ??= unpackMain();
  shared.catch(() => {
    shared = undefined;
  });
  return shared;
}
