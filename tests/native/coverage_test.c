// Coverage on the CPU, against areas from clipping the flattened outline to each filter.
#include "flatten.h"
#include "geometry/coverage.h"
#include "test.h"

#define SIDE 24

// The signed area of an outline within a box: each line is cut into short steps, which are held to the box.
static double area_within(const Lines *lines, Box box) {
  double area = 0;
  array_each (line, lines) {
    int steps = 1 + (int)(16 * point_length(point_sub(line->to, line->from)));
    for (int i = 0; i < steps; i++) {
      Point a = point_mix(line->from, line->to, (double)i / steps),
            b = point_mix(line->from, line->to, (i + 1.0) / steps);
      area += (clamp(b.y, box.y0, box.y1) - clamp(a.y, box.y0, box.y1)) *
              (box.x1 - clamp(0.5 * (a.x + b.x), box.x0, box.x1));
    }
  }
  return area;
}

// With odd seeds, points lie on the grid's lines and on the margins.
static Point point_within(uint32_t seed, double near, double far) {
  Point p = {random_between(near, far), random_between(near, far)};
  return seed % 2 ? (Point){round(p.x), round(p.y)} : p;
}

PROPERTY(coverage_is_the_area_under_the_filter, 48) {
  Coverage coverage = {.stride = SIDE, .rows = SIDE, .filter = 1 + seed / 4 % 4};
  double filter = coverage.filter, side = SIDE - filter - 1;
  bool is_cut = seed & 2;
  double near = is_cut ? -SIDE : 1, far = is_cut ? 2 * SIDE : side;
  OutlineBuilder builder = {0};
  iso_outline_begin(&builder);
  for (int i = 0; i < 8; i++) {
    Point a = point_within(seed, near, far), b = point_within(seed, near, far), c = point_within(seed, near, far);
    switch (i ? random_below(6) : 0) {
    case 0: iso_outline_move(&builder, a); break;
    case 1: iso_outline_line(&builder, a); break;
    case 2: iso_outline_line(&builder, (Point){builder.pen.x, a.y}); break;
    case 3: iso_outline_line(&builder, (Point){a.x, builder.pen.y}); break;
    case 4: iso_outline_conic(&builder, a, b, 1); break;
    default: iso_outline_cubic(&builder, a, b, c);
    }
  }
  Outline outline = outline_of(&builder);
  Lines lines = flatten(&outline, 100);
  const uint8_t *bytes = iso_outline_coverage(&coverage, &outline, &AFFINE_IDENTITY);
  CHECK(bytes);
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      double area = area_within(&lines, (Box){clamp(x + 1 - filter, 0, side), clamp(y + 1 - filter, 0, side),
                                              lesser(x + 1, side), lesser(y + 1, side)});
      bool is_outermost = (!is_cut && (!x || !y)) || x == SIDE - 1 || y == SIDE - 1;
      CHECK_NEAR(bytes[y * SIDE + x], 255 * lesser(fabs(area) / (filter * filter), 1),
                 is_outermost ? 0.01
                 : filter > 1 ? 4
                              : 8);
    }
  }
  array_free(&lines);
  array_free(&builder.numbers);
  array_free(&coverage.areas);
}
