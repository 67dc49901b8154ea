// build: hot
#include "geometry/outline.h"

#include <string.h>

void iso_outline_begin(OutlineBuilder *builder) {
  *builder = (OutlineBuilder){.numbers = builder->numbers, .bounds = BOX_EMPTY};
  builder->numbers.count = 0;
}

static inline void write_verb(OutlineBuilder *builder, Verb verb, const Point *points, uint32_t count, double weight) {
  double *at = array_add(&builder->numbers, 1 + 2 * count + (verb == VERB_CONIC));
  if (!at) {
    builder->failed = true;
    return;
  }
  *at++ = verb;
  builder->just_closed = verb == VERB_CLOSE;
  for (uint32_t i = 0; i < count; i++) {
    *at++ = points[i].x;
    *at++ = points[i].y;
    builder->bounds = box_including(builder->bounds, points[i]);
    builder->pen = points[i];
  }
  if (verb == VERB_CONIC) *at = weight;
}

void iso_outline_move(OutlineBuilder *builder, Point to) {
  builder->left_open |= builder->numbers.count && !builder->just_closed;
  write_verb(builder, VERB_MOVE, &to, 1, 0);
  builder->start = to;
  builder->has_pen = builder->open = true;
}

static void open_subpath(OutlineBuilder *builder, Point first) {
  if (!builder->open) iso_outline_move(builder, builder->has_pen ? builder->pen : first);
}

void iso_outline_line(OutlineBuilder *builder, Point to) {
  bool had_pen = builder->has_pen;
  open_subpath(builder, to);
  if (had_pen) write_verb(builder, VERB_LINE, &to, 1, 0);
}

uint32_t iso_outline_lines(OutlineBuilder *builder, const double *points, uint32_t count) {
  if (!count || !is_usable(fabs(points[0]) + fabs(points[1]))) return 0;
  iso_outline_line(builder, (Point){points[0], points[1]});
  builder->failed |= !array_reserve(&builder->numbers, 3 * count);
  if (builder->failed) return count;
  double *out = builder->numbers.items + builder->numbers.count;
  Box bounds = builder->bounds;
  uint32_t taken = 1;
  for (; taken < count && is_usable(fabs(points[2]) + fabs(points[3])); taken++, out += 3) {
    points += 2;
    out[0] = VERB_LINE;
    bounds = box_including(bounds, (Point){out[1] = points[0], out[2] = points[1]});
  }
  builder->numbers.count += 3 * (taken - 1);
  builder->bounds = bounds;
  builder->pen = (Point){points[0], points[1]};
  return taken;
}

void iso_outline_conic(OutlineBuilder *builder, Point control, Point to, double weight) {
  open_subpath(builder, control);
  write_verb(builder, VERB_CONIC, (Point[]){control, to}, 2, weight);
}

void iso_outline_cubic(OutlineBuilder *builder, Point control1, Point control2, Point to) {
  open_subpath(builder, control1);
  write_verb(builder, VERB_CUBIC, (Point[]){control1, control2, to}, 3, 0);
}

void iso_outline_close(OutlineBuilder *builder) {
  if (!builder->open) return;
  write_verb(builder, VERB_CLOSE, NULL, 0, 0);
  builder->pen = builder->start;
  builder->open = false;
}

void iso_outline_segment(OutlineBuilder *builder, const Segment *segment) {
  const Point *p = segment->p;
  switch (segment->verb) {
  case VERB_MOVE: iso_outline_move(builder, p[1]); break;
  case VERB_LINE: iso_outline_line(builder, p[1]); break;
  case VERB_CONIC: iso_outline_conic(builder, p[1], p[2], segment->weight); break;
  case VERB_CUBIC: iso_outline_cubic(builder, p[1], p[2], p[3]); break;
  case VERB_CLOSE: iso_outline_close(builder); break;
  }
}

void iso_outline_append(OutlineBuilder *builder, const Outline *outline, const Affine *matrix) {
  OutlineReader reader = outline_reader(outline, matrix);
  for (Segment segment; outline_next(&reader, &segment);) iso_outline_segment(builder, &segment);
}

void iso_outline_arc(OutlineBuilder *builder, const Affine *ellipse, double from, double sweep) {
  if (sweep == 0) return;
  int steps = int_max((int)ceil(fabs(sweep) / (PI / 2) - 1e-9), 1);
  double step = sweep / steps, weight = cos(step / 2);
  for (int i = 1; i <= steps; i++) {
    double middle = from + (i - 0.5) * step, end = from + i * step;
    Point control = {cos(middle) / weight, sin(middle) / weight};
    iso_outline_conic(builder, affine_point(ellipse, control), affine_point(ellipse, (Point){cos(end), sin(end)}),
                      weight);
  }
}

void iso_outline_land(OutlineBuilder *builder, Point exact) {
  if (builder->failed) return;
  double *end = array_last(&builder->numbers) - 2;
  end[0] = exact.x;
  end[1] = exact.y;
  builder->pen = exact;
}

void iso_outline_rounded_box(OutlineBuilder *builder, const Affine *frame, Point half, const Point radii[4]) {
  static const Point sides[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  iso_outline_move(builder, affine_point(frame, (Point){radii[0].x - half.x, -half.y}));
  for (int i = 1; i <= 4; i++) {
    Point side = sides[i % 4], radius = radii[i % 4], corner = {side.x * half.x, side.y * half.y};
    Point along_x = {corner.x - side.x * radius.x, corner.y}, along_y = {corner.x, corner.y - side.y * radius.y};
    Point before = affine_point(frame, i % 2 ? along_x : along_y),
          after = affine_point(frame, i % 2 ? along_y : along_x);
    if (!point_equal(before, builder->pen)) iso_outline_line(builder, before);
    if (!point_equal(before, after)) iso_outline_conic(builder, affine_point(frame, corner), after, sqrt(0.5));
  }
  iso_outline_close(builder);
}

static void finalize_outline(void *object) {
  Outline *outline = object;
  release(outline->grids);
  release(outline->measure);
  for (size_t i = 0; i < COUNT_OF(outline->strokes); i++) release(outline->strokes[i]);
}

Outline *iso_outline_keep(Pool *pool, Outline *outline) {
  if (outline->ref.pool) return retain(outline);
  size_t bytes = outline->count * sizeof(double);
  Outline *kept = iso_ref_create(pool, sizeof *kept + bytes, finalize_outline);
  if (!kept) return NULL;
  kept->numbers = bytes ? memcpy(kept + 1, outline->numbers, bytes) : NULL;
  kept->count = outline->count;
  kept->bounds = outline->bounds;
  kept->all_closed = outline->all_closed;
  return kept;
}
