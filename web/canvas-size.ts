// Keeps a canvas's drawing buffer at its size on the page times the pixel ratio.

type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** What holds a canvas's size on the page. Draws on one canvas share it, as they do for a moment in React's strict mode. */
interface Hold {
  users: number;
  /** The attributes as the page gave them, and as we last left them. */
  natural: [number, number];
  buffer: [number, number];
  inlineStyle: string[];
  ownsRatio: boolean;
}

const HELD_PROPERTIES = ["contain", "contain-intrinsic-size", "aspect-ratio"];
const holds = new WeakMap<Canvas, Hold>();

const isElement = (canvas: Canvas): canvas is HTMLCanvasElement => "style" in canvas;

/** @internal At least 1. The browser's own count, where it agrees, settles which way a fraction was rounded. */
export const wholePixels = (exact: number, counted = Number.NaN): number =>
  Math.max(Math.abs(counted - exact) < 1 ? counted : Math.round(exact), 1);

// Under size containment layout takes its natural size from here instead of from the attributes. So the buffer can
// grow without the canvas growing, and whatever CSS the page has, or adds later, works as before.
function holdNaturalSize(canvas: HTMLCanvasElement, hold: Hold): void {
  const [width, height] = hold.natural;
  canvas.style.contain = "size";
  canvas.style.containIntrinsicSize = `${width}px ${height}px`;
  if (hold.ownsRatio) canvas.style.aspectRatio = `${width} / ${height}`;
}

function takeHold(canvas: HTMLCanvasElement): Hold {
  let hold = holds.get(canvas);
  if (!hold) {
    const ratio = getComputedStyle(canvas).aspectRatio || canvas.style.aspectRatio;
    hold = {
      users: 0,
      natural: [canvas.width, canvas.height],
      buffer: [canvas.width, canvas.height],
      inlineStyle: HELD_PROPERTIES.map((name) => canvas.style.getPropertyValue(name)),
      ownsRatio: !ratio || ratio.startsWith("auto"),
    };
    holds.set(canvas, hold);
    holdNaturalSize(canvas, hold);
  }
  hold.users++;
  return hold;
}

/** @internal In pixels, each way. A lost context does not say. */
export const largestBuffer = (gl: WebGL2RenderingContext): number =>
  Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)) || Infinity;

/** @internal */
export class CanvasSize {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  pixelRatio = 1;
  pixelWidth = 0;
  pixelHeight = 0;

  #canvas: Canvas;
  #gl: WebGL2RenderingContext;
  #fixedRatio: number | undefined;
  #hold: Hold | undefined;
  #observer: ResizeObserver | undefined;
  #stale = true;
  #askedRatio = 0;
  #clientWidth = 0;
  #clientHeight = 0;
  #bufferWidth = 0;
  #bufferHeight = 0;
  #devicePixels: ResizeObserverSize | undefined;

  constructor(canvas: Canvas, gl: WebGL2RenderingContext, pixelRatio: number | undefined) {
    this.#canvas = canvas;
    this.#gl = gl;
    this.#fixedRatio = pixelRatio;
    if (!isElement(canvas)) return;
    this.#hold = takeHold(canvas);
    this.#observer = new ResizeObserver(([entry]) => {
      this.#devicePixels = entry?.devicePixelContentBoxSize?.[0];
      this.#stale = true;
    });
    this.#observer.observe(canvas);
  }

  /** True if anything has changed. With `layout` it asks for the page's layout, instead of waiting to be told. */
  update(layout: boolean): boolean {
    const canvas = this.#canvas;
    const element = isElement(canvas);
    let ratio = this.#fixedRatio ?? (element ? devicePixelRatio : 1);
    const moved =
      element && layout && (canvas.clientWidth !== this.#clientWidth || canvas.clientHeight !== this.#clientHeight);
    if (
      !this.#stale &&
      !moved &&
      ratio === this.#askedRatio &&
      canvas.width === this.#bufferWidth &&
      canvas.height === this.#bufferHeight
    ) {
      return false;
    }
    this.#stale = false;
    this.#askedRatio = ratio;
    ratio = element ? this.#fitElement(canvas, this.#hold as Hold, ratio) : this.#fitOffscreen(ratio);
    this.#bufferWidth = canvas.width;
    this.#bufferHeight = canvas.height;
    // The browser gives a smaller buffer than was asked for when that is more than the device allows.
    // A lost context has none.
    this.pixelWidth = this.#gl.drawingBufferWidth || canvas.width || 1;
    this.pixelHeight = this.#gl.drawingBufferHeight || canvas.height || 1;
    this.pixelRatio = ratio * Math.min(this.pixelWidth / canvas.width, this.pixelHeight / canvas.height, 1);
    return true;
  }

  /** Left to itself, the browser would cut only the longer side of too large a buffer, and so squash the picture. */
  #allowedRatio(wanted: number): number {
    return Math.min(wanted, largestBuffer(this.#gl) / Math.max(this.width, this.height));
  }

  #setBuffer(ratio: number): void {
    for (const side of ["width", "height"] as const) {
      const pixels = this[side] && wholePixels(this[side] * ratio);
      if (this.#canvas[side] !== pixels) this.#canvas[side] = pixels;
    }
  }

  /** These two return the ratio that they could give. */
  #fitOffscreen(wanted: number): number {
    const canvas = this.#canvas;
    if (canvas.width !== this.#bufferWidth) this.width = canvas.width / wanted;
    if (canvas.height !== this.#bufferHeight) this.height = canvas.height / wanted;
    const ratio = this.#allowedRatio(wanted);
    this.#setBuffer(ratio);
    return ratio;
  }

  #fitElement(canvas: HTMLCanvasElement, hold: Hold, wanted: number): number {
    // Attributes that the page has set since are its new natural size.
    if (canvas.width !== hold.buffer[0]) hold.natural[0] = canvas.width;
    if (canvas.height !== hold.buffer[1]) hold.natural[1] = canvas.height;
    holdNaturalSize(canvas, hold);

    this.#clientWidth = canvas.clientWidth;
    this.#clientHeight = canvas.clientHeight;
    const style = getComputedStyle(canvas);
    const length = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
    const content = (size: string, sides: string[]): number =>
      sides.reduce(
        (rest, side) =>
          style.boxSizing === "border-box" ? rest - length(`padding-${side}`) - length(`border-${side}-width`) : rest,
        length(size),
      );
    if (canvas.getClientRects().length) {
      this.width = content("width", ["left", "right"]);
      this.height = content("height", ["top", "bottom"]);
    } else {
      // A hidden canvas keeps its last size. One that is not on the page has its natural size.
      this.width = (canvas.isConnected && this.width) || hold.natural[0];
      this.height = (canvas.isConnected && this.height) || hold.natural[1];
    }

    const ratio = this.#allowedRatio(wanted);
    hold.buffer = [
      wholePixels(this.width * ratio, this.#devicePixels?.inlineSize),
      wholePixels(this.height * ratio, this.#devicePixels?.blockSize),
    ];
    if (canvas.width !== hold.buffer[0]) canvas.width = hold.buffer[0];
    if (canvas.height !== hold.buffer[1]) canvas.height = hold.buffer[1];
    return ratio;
  }

  /** Gives the canvas back as it was found, once no Draw uses it. */
  release(): void {
    this.#observer?.disconnect();
    const canvas = this.#canvas;
    const hold = this.#hold;
    if (!hold && this.pixelRatio < this.#askedRatio) this.#setBuffer(this.#askedRatio);
    if (!hold || --hold.users || !isElement(canvas)) return;
    holds.delete(canvas);
    if (canvas.width !== hold.natural[0]) canvas.width = hold.natural[0];
    if (canvas.height !== hold.natural[1]) canvas.height = hold.natural[1];
    for (const [i, name] of HELD_PROPERTIES.entries()) canvas.style.setProperty(name, hold.inlineStyle[i] ?? "");
  }
}
