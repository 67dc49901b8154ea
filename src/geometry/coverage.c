// build: hot
#include "geometry/coverage.h"

#include "geometry/curves.h"

#include <string.h>

#define TOLERANCE 0.016 // texels
// Areas are in fixed point, so that those of a row cancel exactly. They are signed, and wrap.
#define AREA_ONE 1024

static int32_t fixed(double y) { return (int32_t)(y * AREA_ONE + 0.5); }

// Each part of the edge within one texel adds the area right of it to that texel, and the rest of its height to the
// next, in every row whose filter holds it. A sum along the row is then the winding.
static void add_edge(const Coverage *coverage, Point from, Point to) {
  // In shares of the edge: from one crossing of the grid to the next, and where the next is.
  Point step = {1 / (fabs(to.x - from.x) + 1e-12), 1 / (fabs(to.y - from.y) + 1e-12)};
  Point next = {step.x * fabs(floor(from.x) + (to.x > from.x) - from.x),
                step.y * fabs(floor(from.y) + (to.y > from.y) - from.y)};
  double share = 0;
  for (Point start = from, end; share < 1; start = end) {
    share = lesser(next.x, next.y);
    if (share == next.x)
      next.x += step.x;
    else
      next.y += step.y;
    end = share < 1 ? point_mix(from, to, share) : to;
    Point middle = point_mix(start, end, 0.5);
    int32_t height = fixed(end.y) - fixed(start.y), rest = (int32_t)(height * (middle.x - floor(middle.x)));
    uint32_t at = WIDEST_COVERAGE_FILTER + (uint32_t)middle.y * coverage->stride + (uint32_t)middle.x;
    for (uint32_t rows = coverage->filter; rows--; at += coverage->stride) {
      coverage->areas.items[at] += (uint32_t)(height - rest);
      coverage->areas.items[at + 1] += (uint32_t)rest;
    }
  }
}

// What lies outside is pressed flat against the nearest side, which keeps the winding inside.
static void add_cut_edge(void *context, Point from, Point to) {
  const Coverage *coverage = context;
  Point far = {coverage->stride - coverage->filter - 1, coverage->rows - coverage->filter - 1},
        way = point_sub(to, from);
  if (box_contains((Box){0, 0, far.x, far.y}, box_including(box_of_point(from), to))) {
    add_edge(coverage, from, to);
    return;
  }
  double crossings[] = {-from.x / way.x, (far.x - from.x) / way.x, -from.y / way.y, (far.y - from.y) / way.y};
  Point start = {clamp(from.x, 0, far.x), clamp(from.y, 0, far.y)};
  double done = 0;
  while (done < 1) {
    double next = 1;
    for (size_t i = 0; i < COUNT_OF(crossings); i++)
      if (crossings[i] > done && crossings[i] < next) next = crossings[i];
    Point end = next < 1 ? point_mix(from, to, next) : to;
    end = (Point){clamp(end.x, 0, far.x), clamp(end.y, 0, far.y)};
    add_edge(coverage, start, end);
    start = end;
    done = next;
  }
}

const uint8_t *iso_outline_coverage(Coverage *coverage, const Outline *outline, const Affine *to_texels) {
  uint32_t count = coverage->stride * coverage->rows, filter = coverage->filter;
  uint32_t *areas = coverage_reserve(coverage);
  if (!areas) return NULL;
  memset(areas, 0, coverage->areas.count * sizeof *areas);
  iso_outline_edges(outline, to_texels, TOLERANCE, (Box){0, 0, coverage->stride, coverage->rows}, add_cut_edge,
                    coverage);

  // The bytes take the place of areas that have been read.
  uint8_t *bytes = (uint8_t *)areas;
  const uint32_t *entering = areas + WIDEST_COVERAGE_FILTER, *leaving = entering - filter;
  uint32_t full = AREA_ONE * filter * filter, to_byte = (255 << 16) / full;
  for (uint32_t i = 0, slope = 0, sum = 0; i < count; i++) {
    slope += entering[i] - leaving[i];
    sum += slope;
    uint32_t area = (int32_t)sum < 0 ? -sum : sum;
    bytes[i] = (uint8_t)(((area < full ? area : full) * to_byte + (1 << 15)) >> 16);
  }
  return bytes;
}
