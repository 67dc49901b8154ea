// Outlines: the one form that paths, glyphs and shapes take before they are filled or stroked. Every verb is closed
// under affine maps, so an outline is exact at any zoom.
#pragma once

#include "core/maths.h"
#include "core/ref.h"

typedef enum Verb { VERB_MOVE, VERB_LINE, VERB_CONIC, VERB_CUBIC, VERB_CLOSE } Verb;

// `numbers` holds each verb followed by its values: MOVE and LINE x y; CONIC x1 y1 x y weight, where a weight of 1 is
// a quadratic and less is an elliptical arc; CUBIC x1 y1 x2 y2 x y; CLOSE nothing. Every subpath opens with a MOVE.
typedef struct Outline {
  Ref ref; // counted once kept; a builder's outline is not
  const double *numbers;
  uint32_t count;
  Box bounds; // of all control points
  bool all_closed;
  struct CellGrid *grids;     // counted; what the last scales made of a kept outline
  struct Measure *measure;    // counted
  struct Outline *strokes[2]; // counted; of a small path that is stroked often
  uint64_t pen_hash;          // of such a stroke: what it was made with
} Outline;

// One verb with its points. p[0] is where the pen was; for CLOSE, p[1] is the subpath's start.
typedef struct Segment {
  Verb verb;
  Point p[4];
  double weight;
} Segment;

// How many points follow p[0].
static inline int segment_degree(const Segment *segment) {
  return segment->verb == VERB_CUBIC ? 3 : segment->verb == VERB_CONIC ? 2 : 1;
}
static inline Point segment_end(const Segment *segment) { return segment->p[segment_degree(segment)]; }

typedef struct OutlineReader {
  const double *at, *end;
  const Affine *matrix;
  Point start, pen;
} OutlineReader;

// Reads segments mapped by `matrix`.
static inline OutlineReader outline_reader(const Outline *outline, const Affine *matrix) {
  const double *numbers = outline->numbers;
  return (OutlineReader){.at = numbers, .end = numbers ? numbers + outline->count : NULL, .matrix = matrix};
}

static inline bool outline_next(OutlineReader *reader, Segment *segment) {
  if (reader->at == reader->end) return false;
  const double *at = reader->at;
  segment->verb = (Verb)(int)*at++;
  segment->p[0] = reader->pen;
  if (segment->verb == VERB_CLOSE) {
    reader->pen = segment->p[1] = reader->start;
  } else {
    for (int i = 1; i <= segment_degree(segment); i++, at += 2)
      reader->pen = segment->p[i] = affine_point(reader->matrix, (Point){at[0], at[1]});
    if (segment->verb == VERB_MOVE) reader->start = reader->pen;
    if (segment->verb == VERB_CONIC) segment->weight = *at++;
  }
  reader->at = at;
  return true;
}

typedef struct OutlineBuilder {
  ARRAY(double) numbers;
  Box bounds;
  Point start, pen;
  bool has_pen; // false until the first point
  bool open;    // a MOVE has been written and not yet closed
  bool just_closed;
  bool left_open; // an earlier subpath was not closed
  bool failed;    // memory ran out
} OutlineBuilder;

// Building follows Canvas2D: a curve with no point before it starts at its own first point, and one after a close
// starts a new subpath where the last began.
void iso_outline_begin(OutlineBuilder *builder);
void iso_outline_move(OutlineBuilder *builder, Point to);
void iso_outline_line(OutlineBuilder *builder, Point to);
void iso_outline_conic(OutlineBuilder *builder, Point control, Point to, double weight);
void iso_outline_cubic(OutlineBuilder *builder, Point control1, Point control2, Point to);
void iso_outline_close(OutlineBuilder *builder);
// Lines through x, y pairs, up to the first pair that is not usable. Returns how many it took.
uint32_t iso_outline_lines(OutlineBuilder *builder, const double *points, uint32_t count);
void iso_outline_segment(OutlineBuilder *builder, const Segment *segment);
void iso_outline_append(OutlineBuilder *builder, const Outline *outline, const Affine *matrix);
// The part of the unit circle from angle `from` through `sweep`, mapped by `ellipse`. The pen must be at its start.
void iso_outline_arc(OutlineBuilder *builder, const Affine *ellipse, double from, double sweep);
// Moves the end of the conic just added onto `exact`, from which only rounding parts it.
void iso_outline_land(OutlineBuilder *builder, Point exact);
// A closed box about `frame`'s origin, from the corner at (-half.x, -half.y) towards +x. `radii` are in that order.
void iso_outline_rounded_box(OutlineBuilder *builder, const Affine *frame, Point half, const Point radii[4]);

// Valid until the builder next changes.
static inline Outline outline_of(const OutlineBuilder *builder) {
  return (Outline){.numbers = builder->numbers.items,
                   .count = builder->numbers.count,
                   .bounds = builder->bounds,
                   .all_closed = builder->just_closed && !builder->left_open};
}

// A reference to `outline` if it is counted, else to a counted copy. NULL when memory has run out.
Outline *iso_outline_keep(Pool *pool, Outline *outline);
