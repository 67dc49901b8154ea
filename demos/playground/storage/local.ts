// The playground's part of localStorage. A browser may deny storage altogether, which reads as empty.

const PREFIX = "isoline-playground:";

function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const read = (key: string): string | null => attempt(() => localStorage.getItem(PREFIX + key), null);

/** Tells whether it was stored. */
export const write = (key: string, value: string): boolean =>
  attempt(() => {
    localStorage.setItem(PREFIX + key, value);
    return true;
  }, false);

export const remove = (key: string): void => attempt(() => localStorage.removeItem(PREFIX + key), undefined);

/** What follows `start` in each key that has it. */
export const keysAfter = (start: string): string[] =>
  attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));

export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
