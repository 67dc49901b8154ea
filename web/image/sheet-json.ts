// The JSON that Aseprite and TexturePacker write beside a packed image, with `frames` as a hash or an array.
import { describe, IsolineError } from "../errors.js";
import type { Rectangle } from "../object-settings.js";
import type { Point } from "../settings.js";
import { decodeText } from "../shader/glsl-text.js";
import type { Image } from "./image.js";
import { checkPixelCount, type Pixels } from "./pixels.js";
import { DEFAULT_SECONDS, DIRECTIONS, type Frame, type SheetParts, type SliceTrack, type Tag } from "./sheet.js";

type Json = Record<string, unknown>;

/** Where a frame's pixels lie in the packed image, and where they belong in the whole frame. */
interface Placing {
  packed: Rectangle;
  /** Stored a quarter turn clockwise. `packed` has the size before the turn. */
  rotated: boolean;
  at: Point;
  width: number;
  height: number;
}

interface Entry {
  name: string;
  placing: Placing;
  seconds: number | undefined;
  pivot: Point | undefined;
}

const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;
const objectOf = (value: unknown): Json => (isObject(value) ? value : {});
const objectsOf = (value: unknown): Json[] => (Array.isArray(value) ? value.map(objectOf) : []);

/** "run_02.png" and "run/2" are frame 2 of "run". */
function splitName(name: string): [stem: string, number: number] {
  const base = name.replace(/\.[a-z]\w{1,7}$/i, "");
  let [digits, end] = [base.length, base.length];
  if (base.endsWith(")")) digits = --end;
  while (/\d/.test(base.charAt(digits - 1))) digits--;
  if (digits === end) return [base, 0];
  let stem = digits;
  while (/[-_ ./(]/.test(base.charAt(stem - 1))) stem--;
  return [base.slice(0, stem) || "default", Number(base.slice(digits, end))];
}

function unpack({ packed, rotated, at, width, height }: Placing, sheet: Pixels): Pixels {
  const rgba = new Uint8Array(4 * width * height);
  for (let v = Math.max(0, -at.y); v < Math.min(packed.height, height - at.y); v++) {
    for (let u = Math.max(0, -at.x); u < Math.min(packed.width, width - at.x); u++) {
      const from =
        4 * ((packed.y + (rotated ? u : v)) * sheet.width + packed.x + (rotated ? packed.height - 1 - v : u));
      const to = 4 * ((at.y + v) * width + at.x + u);
      for (let channel = 0; channel < 4; channel++) rgba[to + channel] = sheet.rgba[from + channel] as number;
    }
  }
  return { width, height, rgba };
}

/** @internal Every step throws an IsolineError that says what is wrong with the file. */
export class JsonSheet {
  #label: string;
  #json: Json;
  #meta: Json;
  #entries: Entry[];

  constructor(bytes: Uint8Array, label: string) {
    this.#label = label;
    try {
      this.#json = objectOf(JSON.parse(decodeText(bytes)));
    } catch (cause) {
      throw this.#fault(`is not valid JSON: ${(cause as Error).message}`);
    }
    this.#meta = objectOf(this.#json.meta);
    this.#entries = Object.entries(objectOf(this.#json.frames)).map(([key, frame]) =>
      this.#entry(key, objectOf(frame)),
    );
    if (!this.#entries.length) throw this.#fault('is no sprite sheet: it has no "frames"');
    if (!Array.isArray(this.#json.frames) && this.#entries[0]?.seconds) this.#restoreOrder();
  }

  /** Aseprite's tags count frames, but a tool that sorts a hash's keys puts "hero 10" before "hero 2". */
  #restoreOrder(): void {
    const parts = new Map(this.#entries.map((entry) => [entry, splitName(entry.name)]));
    const numberOf = (entry: Entry): number => parts.get(entry)?.[1] as number;
    const stems = new Set([...parts.values()].map(([stem]) => stem));
    if (stems.size === 1) this.#entries.sort((a, b) => numberOf(a) - numberOf(b));
  }

  #fault(text: string): IsolineError {
    return new IsolineError("bad-image", `${this.#label}: ${text}`);
  }

  #number(value: unknown, what: string, least = Number.NEGATIVE_INFINITY, whole = true): number {
    if (Number.isFinite(value) && (value as number) >= least && (!whole || Number.isInteger(value)))
      return value as number;
    const bound = Number.isFinite(least) ? ` of at least ${least}` : "";
    throw this.#fault(`${what} must be a ${whole ? "whole " : ""}number${bound}, not ${describe(value)}`);
  }

  #point(value: unknown, what: string, least?: number, whole?: boolean): Point {
    const { x, y } = objectOf(value);
    return { x: this.#number(x, `${what}.x`, least, whole), y: this.#number(y, `${what}.y`, least, whole) };
  }

  #size(value: unknown, what: string, least = 0): { width: number; height: number } {
    const { w, h } = objectOf(value);
    return { width: this.#number(w, `${what}.w`, least), height: this.#number(h, `${what}.h`, least) };
  }

  #box(value: unknown, what: string, least?: number): Rectangle {
    return { ...this.#point(value, what, least), ...this.#size(value, what) };
  }

  #entry(key: string, json: Json): Entry {
    const name = typeof json.filename === "string" ? json.filename : key;
    const what = `in ${describe(name)}, `;
    const packed = this.#box(json.frame, `${what}frame`, 0);
    const size = this.#size(json.sourceSize ?? json.frame, `${what}sourceSize`, 1);
    const at = this.#point(json.spriteSourceSize ?? { x: 0, y: 0 }, `${what}spriteSourceSize`);
    const anchor = json.pivot ?? json.anchor;
    const share = anchor ? this.#point(anchor, `${what}pivot`, undefined, false) : undefined;
    const milliseconds = json.duration ? this.#number(json.duration, `${what}duration`, 0.01, false) : undefined;
    return {
      name,
      placing: { packed, rotated: !!json.rotated, at, ...size },
      seconds: milliseconds && milliseconds / 1000,
      pivot: share && { x: share.x * size.width, y: share.y * size.height },
    };
  }

  /** The packed image's URL, relative to the file's. */
  get imagePath(): string {
    const { image } = this.#meta;
    if (typeof image !== "string" || !image) throw this.#fault('names no image in "meta"; give the option "image"');
    // Aseprite used to write the path on the artist's disk.
    const path = image.replaceAll("\\", "/").replace(/^([a-z]:|\/Users|\/home)\/(.*\/)?/i, "");
    return path.replaceAll("#", "%23");
  }

  #name({ name }: Json, noun: string): string {
    if (name === undefined || name === null) throw this.#fault(`a ${noun} has no name`);
    return String(name);
  }

  #tag(json: Json): Tag {
    const name = this.#name(json, "tag");
    const what = `in the tag ${describe(name)}, `;
    const direction = (DIRECTIONS as readonly string[]).indexOf(String(json.direction ?? "forward").replace("_", "-"));
    if (direction < 0)
      throw this.#fault(`${what}direction must be one of ${DIRECTIONS.join(", ")}, not ${describe(json.direction)}`);
    const last = this.#entries.length - 1;
    const first = Math.min(this.#number(json.from, `${what}from`, 0), last);
    return {
      name,
      first,
      count: Math.min(this.#number(json.to, `${what}to`, first), last) - first + 1,
      direction,
      repeat: Math.min(this.#number(Number(json.repeat ?? 0), `${what}repeat`, 0), 2 ** 31),
    };
  }

  #slice(json: Json): SliceTrack {
    const name = this.#name(json, "slice");
    const what = `in the slice ${describe(name)}, `;
    const keys = objectsOf(json.keys).map(({ frame, bounds, center, pivot }) => ({
      frame: this.#number(frame, `${what}frame`),
      slice: {
        ...this.#box(bounds, `${what}bounds`),
        center: center ? this.#box(center, `${what}center`) : null,
        pivot: pivot ? this.#point(pivot, `${what}pivot`) : null,
      },
    }));
    return { name, keys: keys.sort((a, b) => a.frame - b.frame) };
  }

  /** Animations as lists of frames' names: those that the file gives, else frames that differ only in their number. */
  #namedRuns(): [string, unknown[]][] {
    const listed = Object.entries(objectOf(this.#json.animations));
    if (listed.length) return listed.map(([name, frames]) => [name, Array.isArray(frames) ? frames : []]);
    const runs = new Map<string, [number, string][]>();
    for (const { name } of this.#entries) {
      const [stem, number] = splitName(name);
      if (!runs.has(stem)) runs.set(stem, []);
      runs.get(stem)?.push([number, name]);
    }
    return [...runs].map(([stem, run]) => [stem, run.sort((a, b) => a[0] - b[0]).map(([, name]) => name)]);
  }

  /** Makes each frame whole and upright again, so that it is drawn like any other image. */
  parts(sheet: Pixels, makeImage: (pixels: Pixels) => Image): SheetParts {
    const distinct = new Map(this.#entries.map((entry) => [JSON.stringify(entry.placing), entry]));
    let pixelCount = 0;
    for (const { name, placing } of distinct.values()) {
      const { x, y, width, height } = placing.packed;
      const [across, down] = placing.rotated ? [height, width] : [width, height];
      if (x + across > sheet.width || y + down > sheet.height)
        throw this.#fault(`${describe(name)} reaches outside the image, which is ${sheet.width} × ${sheet.height}`);
      pixelCount += placing.width * placing.height;
    }
    checkPixelCount(this.#label, pixelCount);
    const made = new Map([...distinct].map(([key, { placing }]) => [key, makeImage(unpack(placing, sheet))]));

    const byName = new Map<unknown, Frame>();
    const frames: Frame[] = this.#entries.map(({ name, placing, seconds = DEFAULT_SECONDS, pivot }) => {
      const frame = { image: made.get(JSON.stringify(placing)) as Image, seconds, pivot };
      byName.set(name, frame);
      return frame;
    });
    const tags = objectsOf(this.#meta.frameTags).map((tag) => this.#tag(tag));
    // Only Aseprite gives durations, and its frames are one timeline.
    const isTimeline = tags.length || (this.#entries[0]?.seconds && !this.#json.animations);
    for (const [name, run] of isTimeline ? [] : this.#namedRuns()) {
      if (run.length) tags.push({ name, first: frames.length, count: run.length, direction: 0, repeat: 0 });
      for (const frameName of run) {
        const frame = byName.get(frameName);
        if (!frame) throw this.#fault(`the animation ${describe(name)} names no frame: ${describe(frameName)}`);
        frames.push(frame);
      }
    }
    const images = Object.fromEntries([...byName].map(([name, { image }]) => [name, image]));
    return { frames, tags, images, slices: objectsOf(this.#meta.slices).map((slice) => this.#slice(slice)) };
  }
}
