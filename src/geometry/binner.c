// build: hot
#include "geometry/binner.h"

#include "geometry/curves.h"

// In units. A centre line's units are larger, as they hold half its width.
#define TOLERANCE 0.04
#define LINE_TOLERANCE 0.03
#define MOST_BEND 0.2 // of a centre line's piece: its control point's distance from the chord's middle, per chord
#define DEEPEST_SPLIT 12
#define DOT (4.0 / CELL_FIXED_ONE)
// Fixed-point coordinates stay within this many units of the origin, so their differences fit 32 bits.
#define GUARD 500000.0

static inline bool within_guard(Point p) { return fabs(p.x) <= GUARD && fabs(p.y) <= GUARD; }
static inline Point pulled_in(Point p) { return (Point){clamp(p.x, -GUARD, GUARD), clamp(p.y, -GUARD, GUARD)}; }

// A line that leaves the guard box is halved until each part is inside it or clear of the grid, where moving its ends
// onto the box changes no winding.
static void bin_line(Binner *binner, Point from, Point to, int depth) {
  if (!within_guard(from) || !within_guard(to)) {
    Box grid = {0, 0, binner->width, binner->height};
    if (depth < 256 && box_overlaps(box_including(box_of_point(from), to), box_grown(grid, 64))) {
      Point middle = point_mix(from, to, 0.5);
      bin_line(binner, from, middle, depth + 1);
      bin_line(binner, middle, to, depth + 1);
      return;
    }
    from = pulled_in(from);
    to = pulled_in(to);
  }
  iso_binner_add(binner, from, NULL, to);
}

// Where a quadratic's coordinate turns round, or 1 if it does not.
static inline double turning_point(double p0, double p1, double p2) {
  double in = p1 - p0, out = p2 - p1;
  return in * out < 0 ? in / (in - out) : 1;
}

static void bin_quadratic(void *context, const Point *control, Point to) {
  Binner *binner = context;
  Point from = binner->pen;
  binner->pen = to;
  if (!control) {
    bin_line(binner, from, to, 0);
    return;
  }
  double tx = turning_point(from.x, control->x, to.x), ty = turning_point(from.y, control->y, to.y);
  double cuts[2] = {lesser(tx, ty), greater(tx, ty)}, done = 0;
  Point rest = *control;
  for (int i = 0; i < 2 && cuts[i] < 1; i++) {
    double t = (cuts[i] - done) / (1 - done);
    Point before = point_mix(from, rest, t);
    rest = point_mix(rest, to, t);
    Point cut = point_mix(before, rest, t);
    iso_binner_add(binner, from, &before, cut);
    from = cut;
    done = cuts[i];
  }
  iso_binner_add(binner, from, &rest, to);
}

static Box grid_region(const Binner *binner) { return (Box){-2, -2, binner->width + 2, binner->height + 2}; }

bool iso_bin_outline(Binner *binner, const Outline *outline, const Affine *to_grid) {
  binner->winds = true;
  binner->pen = (Point){0, 0};
  iso_outline_quadratics(outline, to_grid, TOLERANCE, grid_region(binner), bin_quadratic, binner, &binner->pen);
  return iso_binner_end(binner);
}

// The shader finds the nearest point of a piece in one step, for which it must turn little and evenly.
static void bin_centre_quadratic(Binner *binner, Point from, Point control, Point to, int depth) {
  Point chord = point_sub(to, from), bend = point_sub(control, point_mix(from, to, 0.5));
  double bend_squared = point_dot(bend, bend);
  if (bend_squared <= TOLERANCE * TOLERANCE || depth == DEEPEST_SPLIT) {
    bin_line(binner, from, to, 0);
  } else if (bend_squared <= MOST_BEND * MOST_BEND * point_dot(chord, chord)) {
    binner->has_curves = true;
    binner->pen = from;
    bin_quadratic(binner, &control, to);
  } else {
    Point before = point_mix(from, control, 0.5), after = point_mix(control, to, 0.5),
          middle = point_mix(before, after, 0.5);
    bin_centre_quadratic(binner, from, before, middle, depth + 1);
    bin_centre_quadratic(binner, middle, after, to, depth + 1);
  }
}

// Holds back a subpath's first and latest quadratics, whose outer ends may yet have to move.
typedef struct CentreLine {
  Binner *binner;
  Point first[3], latest[3], pen;
  uint32_t count;
} CentreLine;

static void bin_held(const CentreLine *line, const Point p[3]) {
  bin_centre_quadratic(line->binner, p[0], p[1], p[2], 0);
}

static void add_to_centre_line(void *context, const Point *control, Point to) {
  CentreLine *line = context;
  if (!control && point_equal(line->pen, to)) return;
  if (line->count > 1) bin_held(line, line->latest);
  Point *held = line->count++ ? line->latest : line->first;
  held[0] = line->pen;
  held[1] = control ? *control : point_mix(line->pen, to, 0.5);
  held[2] = line->pen = to;
}

// Moves `end` away from the control point, or towards it, and that half as far.
static void lengthen(Point *end, Point *control, double by) {
  Point leg = point_sub(*end, *control);
  if (by == 0 || (leg.x == 0 && leg.y == 0)) return;
  Point shift = point_scale(leg, greater(by / point_length(leg), -1.9));
  *end = point_add(*end, shift);
  *control = point_add(*control, point_scale(shift, 0.5));
}

static void end_centre_line(CentreLine *line, double overhang) {
  Point *last = line->count > 1 ? line->latest : line->first;
  lengthen(&line->first[0], &line->first[1], overhang);
  lengthen(&last[2], &last[1], overhang);
  bin_held(line, line->first);
  if (line->count > 1) bin_held(line, last);
}

bool iso_bin_centre_line(Binner *binner, const Outline *outline, const Affine *to_grid, double overhang) {
  binner->winds = false;
  OutlineReader reader = outline_reader(outline, to_grid);
  Segment segment;
  for (bool more = outline_next(&reader, &segment); more;) {
    Point start = segment.p[1];
    CentreLine line = {.binner = binner, .pen = start};
    bool is_dot = true;
    Verb last = VERB_MOVE;
    for (; (more = outline_next(&reader, &segment)) && segment.verb != VERB_MOVE; last = segment.verb) {
      is_dot = is_dot && box_extent(box_including(iso_segment_bounds(&segment), start)) < DOT;
      if (segment_degree(&segment) == 1)
        add_to_centre_line(&line, NULL, segment.p[1]);
      else
        iso_segment_to_quadratics(&segment, LINE_TOLERANCE, grid_region(binner), add_to_centre_line, &line);
    }
    if (!is_dot && line.count)
      end_centre_line(&line, last == VERB_CLOSE ? 0 : overhang);
    else if (last != VERB_MOVE && overhang >= 0)
      bin_line(binner, start, (Point){start.x + DOT, start.y}, 0);
  }
  return iso_binner_end(binner);
}
