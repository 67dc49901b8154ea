#include "flatten.h"

#include "test.h"

static Point point_on(const Segment *segment, double t) {
  double s = 1 - t, total = 0;
  const double conic[] = {s * s, 2 * s * t * segment->weight, t * t, 0};
  const double cubic[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
  Point sum = {0, 0};
  for (int i = 0; i <= segment_degree(segment); i++) {
    double weight = segment->verb == VERB_CONIC ? conic[i] : cubic[i];
    sum = point_add(sum, point_scale(segment->p[i], weight));
    total += weight;
  }
  return point_scale(sum, 1 / total);
}

Lines flatten(const Outline *outline, int lines_per_curve) {
  Lines lines = {0};
  const Affine identity = AFFINE_IDENTITY;
  OutlineReader reader = outline_reader(outline, &identity);
  Point start = {0, 0}, pen = start;
  for (Segment segment = {0}; outline_next(&reader, &segment);) {
    int steps = segment_degree(&segment) > 1 ? lines_per_curve : 1;
    for (int step = 1; step <= steps; step++) {
      Point to = step == steps ? segment_end(&segment) : point_on(&segment, (double)step / steps);
      CHECK(array_push(&lines, (Line){pen, segment.verb == VERB_MOVE ? start : to}));
      pen = to;
    }
    if (segment.verb == VERB_MOVE) start = pen;
  }
  CHECK(array_push(&lines, (Line){pen, start}));
  return lines;
}
