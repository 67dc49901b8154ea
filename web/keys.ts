let last = 0;

/** @internal Names an unchanging value for the core's caches. Keys stay small integers, and come round only after a billion. */
export function newKey(): number {
  last = (last % 0x3fffffff) + 1;
  return last;
}
