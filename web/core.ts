// One instance of the WebAssembly core, and the passing of data to and from it.
import createModule from "#glue";
import type { Exports } from "../build/generated/abi.js";
import { packed as packedFont } from "../build/generated/font.js";
import { packed as packedWasm } from "../build/generated/wasm.js";
import { type ErrorCode, IsolineError } from "./errors.js";
import type { Font } from "./resources.js";

const MOST_REMEMBERED_ERRORS = 1024;
// A bad value that changes in every call, such as a colour, would otherwise flood the console.
const MOST_ERRORS_AT_ONCE = 32;

function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

let shared: Promise<[WebAssembly.Module, ArrayBuffer]> | undefined;

/** @internal The compiled core and the built-in font. Each Draw makes an instance of its own from them. */
export function loadShared(): Promise<[WebAssembly.Module, ArrayBuffer]> {
  shared ??= Promise.all([unpack(packedWasm).then(WebAssembly.compile), unpack(packedFont)]);
  return shared;
}

/** @internal */
export class Core {
  readonly gl: WebGL2RenderingContext;
  /** Those that were loaded under a name. */
  readonly fonts = new Map<string, Font>();
  wasm!: Exports;
  /** The `iso_draw` pointer. */
  draw = 0;
  destroyed = false;
  /** How many bodies are running. Errors wait for the outermost to end, so that a handler may call the Draw. */
  depth = 0;

  #onError: (error: IsolineError) => void;
  #waiting: IsolineError[] = [];
  #said = new Set<string>();
  #flushQueued = false;
  #scratch = 0;
  #scratchBytes = 0;
  #u8 = new Uint8Array(0);
  #u16 = new Uint16Array(0);
  #f64 = new Float64Array(0);

  constructor(gl: WebGL2RenderingContext, onError: (error: IsolineError) => void) {
    this.gl = gl;
    this.#onError = onError;
  }

  async instantiate(module: WebAssembly.Module): Promise<void> {
    await new Promise((resolve, reject) => {
      createModule({
        context: this.gl,
        onError: (code, message) =>
          this.#queue(new IsolineError(this.readString(code) as ErrorCode, this.readString(message))),
        instantiateWasm: (imports, done) => {
          WebAssembly.instantiate(module, imports)
            .then((instance) => {
              this.wasm = instance.exports as unknown as Exports;
              done(instance, module);
            })
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
  }

  /** Afterwards every call into the core does nothing and gives 0, and its memory can be collected. */
  destroy(): void {
    this.wasm.iso_destroy(this.draw);
    const inert = Object.keys(this.wasm).map((name) => [
      name,
      name === "memory" ? new WebAssembly.Memory({ initial: 0 }) : () => 0,
    ]);
    this.wasm = Object.fromEntries(inert);
    this.destroyed = true;
    this.#waiting.length = this.#scratchBytes = 0;
    this.#takeViews();
  }

  /** The event for a lost context comes a task later, and until then the core must not create GL objects. */
  noticeLoss(): void {
    if (this.gl.isContextLost()) this.wasm.iso_context_lost(this.draw);
  }

  checkAlive(subject: string): void {
    if (this.destroyed) throw new IsolineError("destroyed", `${subject}: this Draw has been destroyed`);
  }

  #queue(error: IsolineError): void {
    if (this.#waiting.length < MOST_ERRORS_AT_ONCE) this.#waiting.push(error);
    if (this.depth || this.#flushQueued) return;
    this.#flushQueued = true;
    queueMicrotask(() => {
      this.#flushQueued = false;
      this.flush();
    });
  }

  /** Reports an error of the facade's own, once. Anything that is no IsolineError is thrown on. */
  report(error: unknown): void {
    if (!(error instanceof IsolineError)) throw error;
    if (this.destroyed || this.#said.has(error.message)) return;
    if (this.#said.size === MOST_REMEMBERED_ERRORS) this.#said.clear();
    this.#said.add(error.message);
    this.#queue(error);
    this.flush();
  }

  flush(): void {
    while (!this.depth && this.#waiting.length) this.#onError(this.#waiting.shift() as IsolineError);
  }

  /** Runs a call that gives a handle, and throws what the core reported if it gives none. */
  create(subject: string, call: () => number): number {
    this.checkAlive(subject);
    const earlier = this.#waiting;
    this.#waiting = [];
    try {
      const handle = call();
      if (handle) return handle;
      throw this.#waiting.pop() ?? new IsolineError("invalid-state", `${subject}: refused`);
    } finally {
      this.#waiting = earlier.concat(this.#waiting);
    }
  }

  // Growing the memory detaches every view, whose length is then 0.
  #takeViews(): void {
    const buffer = this.wasm.memory.buffer;
    this.#u8 = new Uint8Array(buffer);
    this.#u16 = new Uint16Array(buffer);
    this.#f64 = new Float64Array(buffer);
  }

  get u8(): Uint8Array {
    if (!this.#u8.length) this.#takeViews();
    return this.#u8;
  }

  get f64(): Float64Array {
    if (!this.#f64.length) this.#takeViews();
    return this.#f64;
  }

  /** A block that lasts until the next call to this; 0 when memory has run out. */
  scratch(bytes: number): number {
    if (bytes < this.#scratchBytes) return this.#scratch;
    this.wasm.iso_web_free(this.#scratch);
    const size = 4096 + 1.25 * bytes;
    this.#scratch = this.wasm.iso_web_allocate(size);
    this.#scratchBytes = this.#scratch ? Math.floor(size) : 0;
    if (!this.#scratch)
      this.report(new IsolineError("out-of-memory", "an argument is too large for the memory that is left"));
    return this.#scratch;
  }

  /** Lends a block to `use`. */
  borrow<T>(subject: string, bytes: number, use: (address: number) => T): T {
    this.checkAlive(subject);
    const address = this.wasm.iso_web_allocate(bytes);
    if (!address) throw new IsolineError("out-of-memory", `${subject}: memory ran out`);
    try {
      return use(address);
    } finally {
      this.wasm.iso_web_free(address);
    }
  }

  // Each of these copies its argument into the scratch block, and returns that.
  putNumbers(numbers: ArrayLike<number>): number {
    const address = this.scratch(8 * numbers.length);
    if (address) this.f64.set(numbers, address / 8);
    return address;
  }

  putFour(a: number, b: number, c: number, d: number): number {
    const address = this.scratch(32);
    const f64 = this.f64;
    const at = address / 8;
    f64[at] = a;
    f64[at + 1] = b;
    f64[at + 2] = c;
    f64[at + 3] = d;
    return address;
  }

  putUtf16(text: string): number {
    const address = this.scratch(2 * text.length);
    if (!this.#u16.length) this.#takeViews();
    const u16 = this.#u16;
    for (let i = 0, at = address >> 1; address && i < text.length; i++) u16[at + i] = text.charCodeAt(i);
    return address;
  }

  /** Writes NUL-terminated UTF-8, for which `address` must have 3 bytes a character, and one more. */
  writeString(text: string, address: number): number {
    const u8 = this.u8;
    u8[address + new TextEncoder().encodeInto(text, u8.subarray(address)).written] = 0;
    return address;
  }

  readString(address: number): string {
    return new TextDecoder().decode(this.u8.subarray(address, this.u8.indexOf(0, address)));
  }
}
