// The playground's part of Web Storage. A browser may deny storage altogether, which reads as empty.

const PREFIX = "isoline-playground:";

function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** The tab's own storage has a quota of its own, and outlasts a reload. */
export type Area = "localStorage" | "sessionStorage";

export const read = (key: string, area: Area = "localStorage"): string | null =>
  attempt(() => window[area].getItem(PREFIX + key), null);

/** Tells whether it was stored. */
export const write = (key: string, value: string, area: Area = "localStorage"): boolean =>
  attempt(() => {
    window[area].setItem(PREFIX + key, value);
    return true;
  }, false);

export const remove = (key: string, area: Area = "localStorage"): void =>
  attempt(() => window[area].removeItem(PREFIX + key), undefined);

/** What follows `start` in each key that has it. */
export const keysAfter = (start: string, area: Area = "localStorage"): string[] =>
  attempt(() => Object.keys(window[area]), [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));

export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
