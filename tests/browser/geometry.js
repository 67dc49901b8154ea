// Reference pictures from geometry alone. A region is a list of rings, and a ring a list of [x, y].
const TURN = 2 * Math.PI;
const ROWS_PER_PIXEL = 64;

export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];
export const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

export function arcPoints(x, y, rx, ry, from = 0, to = TURN, steps = 256) {
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / steps;
    return [x + rx * Math.cos(angle), y + ry * Math.sin(angle)];
  });
}

/** Radii go round from the corner at (x, y). */
export function boxRing(x, y, w, h, radii = 0) {
  const corners = typeof radii === "number" ? Array(4).fill(radii) : radii;
  return corners.flatMap((r, i) => {
    const from = ((i + 2) * TURN) / 4;
    return arcPoints(i % 3 ? x + w - r : x + r, i < 2 ? y + r : y + h - r, r, r, from, from + TURN / 4, r ? 64 : 1);
  });
}

export function capsuleRing(x0, y0, x1, y1, r) {
  const side = Math.atan2(y1 - y0, x1 - x0) + TURN / 4;
  return [...arcPoints(x0, y0, r, r, side, side + Math.PI), ...arcPoints(x1, y1, r, r, side - Math.PI, side)];
}

// The first and last pieces of the arc are tiny, so that the corners have their true angles.
function sectorRing(r, from, to) {
  const arc = (start, end, steps) => arcPoints(0, 0, r, r, start, end, steps);
  return [[0, 0], ...arc(from, from + 1e-4, 1), ...arc(from + 0.01, to - 0.01), ...arc(to - 1e-4, to, 1)];
}

/** A Bézier curve of any degree. */
export function curvePoints(controls, steps = 128) {
  const at = (points, t) =>
    points.length === 1
      ? points[0]
      : at(
          points.slice(1).map((p, i) => p.map((v, k) => points[i][k] + (v - points[i][k]) * t)),
          t,
        );
  return Array.from({ length: steps + 1 }, (_, i) => at(controls, i / steps));
}

/** A ring moved outwards by `distance`, with mitred corners. It must turn from +x towards +y and not fold over. */
function offsetRing(ring, distance) {
  const points = ring.filter((p, i) => Math.hypot(p[0] - ring.at(i - 1)[0], p[1] - ring.at(i - 1)[1]) > 1e-9);
  const normal = ([x0, y0], [x1, y1]) => [y1 - y0, x0 - x1].map((v) => v / Math.hypot(x1 - x0, y1 - y0));
  return points.map((p, i) => {
    const [m, n] = [normal(points.at(i - 1), p), normal(p, points[(i + 1) % points.length])];
    return p.map((v, k) => v + ((m[k] + n[k]) * distance) / (1 + m[0] * n[0] + m[1] * n[1]));
  });
}

export const strokeRings = (ring, width) => [offsetRing(ring, width / 2), offsetRing(ring, -width / 2).reverse()];

/**
 * The share of each pixel inside the rings, from 0 to 1: exact along x, and supersampled along y. It is NaN where
 * one ring crosses itself, so that three winding numbers meet in a pixel:
 * a renderer that sums areas cannot tell them apart.
 */
export function coverageOf(rings, matrix, width, height, rule = "nonzero") {
  const rows = Array.from({ length: height * ROWS_PER_PIXEL }, () => []);
  for (const ring of rings.map((points) => points.map((point) => apply(matrix, point)))) {
    ring.forEach(([x1, y1], i) => {
      const [x0, y0] = ring.at(i - 1);
      const [first, end] = [Math.min(y0, y1), Math.max(y0, y1)].map((y) => Math.ceil(y * ROWS_PER_PIXEL - 0.5));
      for (let row = Math.max(first, 0); row < Math.min(end, rows.length); row++) {
        const x = x0 + ((x1 - x0) * ((row + 0.5) / ROWS_PER_PIXEL - y0)) / (y1 - y0);
        rows[row].push([Math.min(Math.max(x, 0), width), Math.sign(y1 - y0)]);
      }
    });
  }
  const coverage = new Float64Array(width * height);
  const windingsMet = new Uint32Array(width * height);
  rows.forEach((crossings, row) => {
    const start = Math.floor(row / ROWS_PER_PIXEL) * width;
    let winding = 0;
    crossings.sort((a, b) => a[0] - b[0]);
    [[0, 0], ...crossings].forEach(([from, direction], i) => {
      winding += direction;
      const inside = rule === "evenodd" ? winding % 2 !== 0 : winding !== 0;
      const to = crossings[i]?.[0] ?? width;
      for (let x = Math.floor(from); x < to && from < to; x++) {
        windingsMet[start + x] |= 1 << (winding + 12);
        if (inside) coverage[start + x] += (Math.min(to, x + 1) - Math.max(from, x)) / ROWS_PER_PIXEL;
      }
    });
  });
  const isMixed = (bits) => bits > 3 * (bits & -bits);
  return rings.length > 1 ? coverage : coverage.map((share, i) => (isMixed(windingsMet[i]) ? Number.NaN : share));
}

/** The share of each pixel where `distance(x, y)` is negative, supersampled near the edge. */
export function coverageOfField(distance, width, height) {
  return Float64Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    const centre = distance(x + 0.5, y + 0.5);
    if (Math.abs(centre) > 1.5) return centre < 0;
    let inside = 0;
    // A Fibonacci lattice, so that no two samples share a row or a column.
    for (let k = 0; k < 144; k++) inside += distance(x + (k + 0.5) / 144, y + (((k * 89) % 144) + 0.5) / 144) < 0;
    return inside / 144;
  });
}

/** The signed distance to a simple ring, as a function of x and y. */
export const distanceTo = (ring) => (x, y) => {
  let nearest = Infinity;
  let inside = false;
  for (let i = 0, before = ring.length - 1; i < ring.length; before = i++) {
    const [ax, ay, bx, by] = [ring[before][0] - x, ring[before][1] - y, ring[i][0] - x, ring[i][1] - y];
    const t = Math.min(Math.max((ax * (ax - bx) + ay * (ay - by)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1), 0), 1);
    nearest = Math.min(nearest, (ax + (bx - ax) * t) ** 2 + (ay + (by - ay) * t) ** 2);
    if (ay > 0 !== by > 0 && ax - (ay * (bx - ax)) / (by - ay) > 0) inside = !inside;
  }
  return Math.sqrt(nearest) * (inside ? -1 : 1);
};

/**
 * Compares an image's alpha with a reference. Limits are of 255: the mean, the mean over edge pixels, and the largest.
 * The last allows for a tight curve being taken as straight within one pixel.
 */
export function expectCoverage(image, coverage, what, { mean = 1, edge = 8, largest = 48 } = {}) {
  let [sum, edgeSum, edges, worst, worstAt] = [0, 0, 0, 0, 0];
  coverage.forEach((share, i) => {
    if (Number.isNaN(share)) return;
    const gap = Math.abs(image.data[4 * i + 3] - 255 * share);
    sum += gap;
    if (share > 0.002 && share < 0.998) [edgeSum, edges] = [edgeSum + gap, edges + 1];
    if (gap > worst) [worst, worstAt] = [gap, i];
  });
  if (!coverage.some(Boolean)) throw new Error(`${what}: the reference is empty`);
  const [overAll, overEdges] = [sum / coverage.length, edgeSum / (edges || 1)];
  if (overAll <= mean && overEdges <= edge && worst <= largest) return;
  throw new Error(
    `${what}: mean ${overAll.toFixed(2)} (limit ${mean}), on edges ${overEdges.toFixed(1)} (limit ${edge}), ` +
      `at ${worstAt % image.width}, ${Math.floor(worstAt / image.width)} ${image.data[4 * worstAt + 3]} ` +
      `for ${Math.round(255 * coverage[worstAt])} (limit ${largest})`,
  );
}

/** Shapes within 32 units of the origin: the arguments of `fillX` and `strokeX`, and the edge as a ring. */
export const SHAPES = {
  circle: ["Circle", [0.3, -0.2, 24], arcPoints(0.3, -0.2, 24, 24)],
  box: ["Rect", [-24.3, -15.6, 47, 33], boxRing(-24.3, -15.6, 47, 33)],
  "rounded box": ["Rect", [-24.3, -15.6, 47, 33, 9], boxRing(-24.3, -15.6, 47, 33, 9)],
  "box with four radii": ["Rect", [-24, -16.5, 47, 33, [0, 6, 16, 10]], boxRing(-24, -16.5, 47, 33, [0, 6, 16, 10])],
  capsule: ["Capsule", [-16, -9, 15, 11, 9], capsuleRing(-16, -9, 15, 11, 9)],
  ellipse: ["Ellipse", [0.4, 0.1, 27, 15], arcPoints(0.4, 0.1, 27, 15)],
  triangle: ["Triangle", [-22, -16, 24, -9, -3, 25], pairs([-22, -16, 24, -9, -3, 25])],
  "concave polygon": [
    "Polygon",
    [[-22, -20, 0, -9, 23, -19, 21, 17, 1, 26, -19, 15]],
    pairs([-22, -20, 0, -9, 23, -19, 21, 17, 1, 26, -19, 15]),
  ],
  sector: ["Sector", [0, 0, 26, 0.5, 4.8], sectorRing(26, 0.5, 4.8)],
};

/** The linear parts of transforms. */
export const DISTORTIONS = {
  plain: [1, 0, 0, 1],
  turned: [0.8, 0.6, -0.6, 0.8],
  skewed: [1, 0.2, 0.7, 1],
  stretched: [1.5, 0, 0, 0.4],
  "stretched and turned": [1.2, 0.9, -0.24, 0.32],
  mirrored: [-0.96, 0.28, 0.28, 0.96],
};
