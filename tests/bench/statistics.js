export function summarize(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return {
    median: (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2,
    mean: sorted.reduce((sum, time) => sum + time) / sorted.length,
    worst: sorted.at(-1),
  };
}

/** Three significant digits, or all of a larger whole number. */
export const formatNumber = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
