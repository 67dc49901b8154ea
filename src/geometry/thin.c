// Two stages. The first gathers points while they stay in a narrow upright or level strip, and keeps the strip's
// ends. The second joins what is left into long straight segments.
// build: hot
#include "geometry/thin.h"

// In pixels.
#define STRIP_WIDTH 0.25
#define STRAIGHTNESS 0.04

typedef struct Thinner {
  OutlineBuilder *out;
  double strip_width, straightness;
  double inset;
  bool round;
  // The strip.
  Box box;
  Point first, last, extremes[4]; // the points at the box's x0, y0, x1 and y1
  uint32_t count, when[4], scribbled;
  bool follows_scribble;
  // The straight run from the builder's pen: its far end, and the cone of directions that still fit all its points.
  Point end, left, right;
  double reach; // squared; 0 while no point is far enough away to give a direction
} Thinner;

static void end_run(Thinner *thinner) {
  if (!point_equal(thinner->end, thinner->out->pen)) iso_outline_line(thinner->out, thinner->end);
  thinner->reach = 0;
}

static void add_to_run(Thinner *thinner, Point p) {
  Point way = point_sub(p, thinner->out->pen);
  if (thinner->reach > 0 && (point_dot(way, way) < thinner->reach || point_cross(thinner->left, way) > 0 ||
                             point_cross(thinner->right, way) < 0)) {
    end_run(thinner);
    way = point_sub(p, thinner->out->pen);
  }
  thinner->end = p;
  double reach = point_dot(way, way);
  if (reach <= thinner->straightness * thinner->straightness) return;
  Point side = point_scale((Point){-way.y, way.x}, thinner->straightness / sqrt(reach));
  Point left = point_add(way, side), right = point_sub(way, side);
  if (thinner->reach == 0 || point_cross(thinner->left, left) < 0) thinner->left = left;
  if (thinner->reach == 0 || point_cross(thinner->right, right) > 0) thinner->right = right;
  thinner->reach = reach;
}

// `next` is the point that did not fit, or NULL at the end of the stretch.
static void end_strip(Thinner *thinner, const Point *next) {
  const Box *box = &thinner->box;
  int axis = box->y1 - box->y0 > box->x1 - box->x0;
  Point ends[2] = {thinner->extremes[axis], thinner->extremes[axis + 2]};
  double length = box_extent(*box);
  bool scribble =
      thinner->count > 2 && length > point_length(point_sub(thinner->last, thinner->first)) + thinner->strip_width;
  if (!scribble || !thinner->follows_scribble) add_to_run(thinner, thinner->first);
  // From one scribble to the next beside it, any way across stays within both.
  thinner->follows_scribble =
      scribble && next && fabs(axis ? next->x - thinner->last.x : next->y - thinner->last.y) <= thinner->strip_width;
  if (scribble) {
    bool swap = thinner->round
                    ? point_length(point_sub(ends[1], thinner->end)) < point_length(point_sub(ends[0], thinner->end))
                    : thinner->when[axis + 2] < thinner->when[axis];
    double shortening = lesser(thinner->inset / length, 0.5);
    add_to_run(thinner, point_mix(ends[swap], ends[!swap], shortening));
    add_to_run(thinner, point_mix(ends[!swap], ends[swap], shortening));
    if (length > 4 * thinner->strip_width) thinner->scribbled += thinner->count;
  }
  if (!thinner->follows_scribble && thinner->count > 1) add_to_run(thinner, thinner->last);
  thinner->count = 0;
}

static inline void add_to_strip(Thinner *thinner, Point p) {
  Box *box = &thinner->box;
  if (thinner->count) {
    Box grown = box_including(*box, p);
    if (grown.x1 - grown.x0 > thinner->strip_width && grown.y1 - grown.y0 > thinner->strip_width)
      end_strip(thinner, &p);
  }
  if (!thinner->count++) {
    *box = BOX_EMPTY;
    thinner->first = p;
  }
  thinner->last = p;
  double *sides[4] = {&box->x0, &box->y0, &box->x1, &box->y1};
  for (int i = 0; i < 4; i++) {
    double value = i % 2 ? p.y : p.x;
    if (i < 2 ? value >= *sides[i] : value <= *sides[i]) continue;
    *sides[i] = value;
    thinner->extremes[i] = p;
    thinner->when[i] = thinner->count;
  }
}

static void end_stretch(Thinner *thinner) {
  if (!thinner->count) return;
  end_strip(thinner, NULL);
  // A line of no length keeps its segment, for its caps.
  iso_outline_line(thinner->out, thinner->end);
  thinner->reach = 0;
}

// A bit for each side of the box that the point lies beyond.
static inline int sides_beyond(Box box, Point p) {
  return (p.x < box.x0) | (p.x > box.x1) << 1 | (p.y < box.y0) << 2 | (p.y > box.y1) << 3;
}

double iso_thin_outline(const Outline *outline, const Affine *matrix, Box region, double pixel, bool round,
                        double inset, OutlineBuilder *out) {
  Thinner thinner = {.out = out,
                     .strip_width = STRIP_WIDTH * pixel,
                     .straightness = STRAIGHTNESS * pixel,
                     .inset = inset,
                     .round = round};
  OutlineReader reader = outline_reader(outline, matrix);
  uint32_t numbers = outline->count;
  int sides = 0; // that the last point kept and all since lie beyond
  for (Segment segment; outline_next(&reader, &segment);) {
    if (segment.verb == VERB_LINE) {
      const double *next = reader.at;
      int own = sides_beyond(region, segment.p[1]);
      sides &= own;
      if (sides && next != reader.end && *next == VERB_LINE)
        sides &= sides_beyond(region, affine_point(matrix, (Point){next[1], next[2]}));
      else
        sides = 0;
      if (sides) {
        numbers -= 3;
        continue;
      }
      sides = own;
      add_to_strip(&thinner, segment.p[1]);
      continue;
    }
    sides = 0;
    end_stretch(&thinner);
    iso_outline_segment(out, &segment);
    thinner.end = out->pen;
  }
  end_stretch(&thinner);
  return 3.0 * thinner.scribbled / numbers;
}
