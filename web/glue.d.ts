/** Emscripten's JavaScript for the core, which holds the WebGL bindings. */
declare module "#glue" {
  export default function createModule(options: {
    context: WebGL2RenderingContext;
    onError(code: number, message: number): void;
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): object;
  }): Promise<unknown>;
}
