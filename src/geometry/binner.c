#include "geometry/binner.h"

#include "geometry/curves.h"

// In units. A centre line's units are larger, as they hold half its width.
#define TOLERANCE 0.03
#define LINE_TOLERANCE 0.025
#define DOT (4.0 / CELL_FIXED_ONE)
#define PAD CELL_FIXED_ONE
// Fixed-point coordinates stay within this many units of the origin, so their differences fit 32 bits.
#define GUARD 500000.0

enum { X, Y };

// A quadratic that is monotonic in x and y, in fixed point: p[axis][point].
typedef struct Curve {
  int32_t p[2][3];
  bool straight;
} Curve;

static inline int32_t to_int(double value) { return (int32_t)rint(value); }
static inline int32_t between(int32_t value, int32_t a, int32_t b) {
  return int_clamp(value, int_min(a, b), int_max(a, b));
}

// The parameter at which a monotonic coordinate takes `value`.
static inline double parameter_at(const int32_t p[3], int32_t value, bool straight) {
  double c = value - p[0];
  if (c == 0) return 0;
  if (straight) return c / (p[2] - p[0]);
  double b = p[1] - p[0], a = (p[2] - p[1]) - b;
  return fabs(c) / (fabs(b) + sqrt(greater(b * b + a * c, 0)));
}

// The quadratic's polar form: its point at s when s = t, else the control point of its part from s to t.
static inline int32_t blossom(const int32_t p[3], double s, double t, bool straight) {
  if (straight) return p[0] + to_int(0.5 * (s + t) * (p[2] - p[0]));
  double b = p[1] - p[0], a = (p[2] - p[1]) - b;
  return p[0] + to_int(b * (s + t) + a * s * t);
}

// Keeps the part where low < coordinate <= high on `axis`, which must not be empty.
static inline Curve clip_curve(const Curve *curve, int axis, int32_t low, int32_t high) {
  const int32_t *along = curve->p[axis], *across = curve->p[!axis];
  int32_t from = int_clamp(along[0], low, high), to = int_clamp(along[2], low, high);
  if (from == along[0] && to == along[2]) return *curve;
  bool straight = curve->straight;
  double s = parameter_at(along, from, straight), t = to == along[2] ? 1 : parameter_at(along, to, straight);
  int32_t across_from = between(blossom(across, s, s, straight), across[0], across[2]);
  int32_t across_to = between(blossom(across, t, t, straight), across_from, across[2]);
  Curve part = {.straight = straight};
  part.p[axis][0] = from;
  part.p[axis][1] = between(blossom(along, s, t, straight), from, to);
  part.p[axis][2] = to;
  part.p[!axis][0] = across_from;
  part.p[!axis][1] = between(blossom(across, s, t, straight), across_from, across_to);
  part.p[!axis][2] = across_to;
  return part;
}

// The first and last cells whose padded span, open below and closed above, meets a coordinate.
static inline int32_t first_cell(int32_t coordinate, int32_t shift) { return (coordinate - PAD - 1) >> shift; }
static inline int32_t last_cell(int32_t coordinate, int32_t shift) { return (coordinate + PAD - 1) >> shift; }

static void bin_row(Binner *binner, const Curve *curve, int32_t row, int32_t top) {
  int32_t shift = binner->cell_shift + CELL_FIXED_BITS;
  const int32_t *x = curve->p[X], *y = curve->p[Y];
  int32_t winding = binner->winds ? (y[0] == top) - (y[2] == top) : 0;
  int32_t winding_column = last_cell(winding > 0 ? x[0] : x[2], shift);
  if (winding_column < 0) binner->row_winding.items[row] += winding;

  int32_t first = int_max(first_cell(int_min(x[0], x[2]), shift), 0);
  int32_t last = int_min(last_cell(int_max(x[0], x[2]), shift), binner->columns - 1);
  if (first > last) return;
  uint32_t count = (uint32_t)(last - first + 1), index = binner->pieces.count;
  Piece *piece = array_add(&binner->pieces, count);
  SortEntry *entry = array_add(&binner->order.entries, count);
  if (!piece || !entry) {
    binner->failed = true;
    return;
  }
  for (int32_t column = first; column <= last; column++, piece++) {
    int32_t left = (column << shift) - PAD;
    Curve part = clip_curve(curve, X, left, left + (1 << shift) + 2 * PAD);
    for (int i = 0; i < 3; i++)
      piece->points[i] = (uint32_t)(part.p[X][i] - left) | (uint32_t)(part.p[Y][i] - top) << 16;
    piece->flags = (uint16_t)((x[0] <= left ? PIECE_STARTS_LEFT : 0) | (x[2] <= left ? PIECE_ENDS_LEFT : 0));
    piece->winding_after = (int16_t)(column == winding_column ? winding : 0);
    *entry++ = (SortEntry){(uint32_t)row << 16 | (uint32_t)column, index++};
  }
}

static inline int32_t to_fixed(double units) { return to_int(units * CELL_FIXED_ONE); }

static void bin_monotonic(Binner *binner, Point from, Point control, Point to, bool straight) {
  int32_t x0 = to_fixed(from.x), y0 = to_fixed(from.y), x2 = to_fixed(to.x), y2 = to_fixed(to.y);
  if ((x0 == x2 && y0 == y2) || binner->failed) return;
  Curve curve = {{{x0, between(to_fixed(control.x), x0, x2), x2}, {y0, between(to_fixed(control.y), y0, y2), y2}},
                 straight};
  int32_t shift = binner->cell_shift + CELL_FIXED_BITS;
  if (first_cell(int_min(x0, x2), shift) >= binner->columns) return;
  int32_t last = int_min(last_cell(int_max(y0, y2), shift), binner->rows - 1);
  for (int32_t row = int_max(first_cell(int_min(y0, y2), shift), 0); row <= last; row++) {
    int32_t top = (row << shift) - PAD;
    Curve part = clip_curve(&curve, Y, top, top + (1 << shift) + 2 * PAD);
    bin_row(binner, &part, row, top);
  }
}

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
  bin_monotonic(binner, from, point_mix(from, to, 0.5), to, true);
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
    bin_monotonic(binner, from, before, cut, false);
    from = cut;
    done = cuts[i];
  }
  bin_monotonic(binner, from, rest, to, false);
}

bool iso_binner_begin(Binner *binner, int32_t width, int32_t height, int32_t cell_shift) {
  binner->width = width;
  binner->height = height;
  binner->cell_shift = cell_shift;
  binner->columns = ((width - 1) >> cell_shift) + 1;
  binner->rows = ((height - 1) >> cell_shift) + 1;
  binner->pieces.count = binner->order.entries.count = 0;
  binner->failed = false;
  int32_t *row_winding = array_resize(&binner->row_winding, (uint32_t)binner->rows);
  if (!row_winding) return false;
  memset(row_winding, 0, (size_t)binner->rows * sizeof *row_winding);
  return true;
}

static Box grid_region(const Binner *binner) { return (Box){-2, -2, binner->width + 2, binner->height + 2}; }

bool iso_bin_outline(Binner *binner, const Outline *outline, const Affine *to_grid) {
  binner->winds = true;
  binner->pen = (Point){0, 0};
  iso_outline_quadratics(outline, to_grid, TOLERANCE, grid_region(binner), bin_quadratic, binner, &binner->pen);
  return !binner->failed && iso_sort(&binner->order);
}

// Holds back a subpath's first and latest edges, whose outer ends may yet have to move.
typedef struct CentreLine {
  Binner *binner;
  Point first[2], latest[2];
  uint32_t count;
} CentreLine;

static void add_centre_edge(void *context, Point from, Point to) {
  CentreLine *line = context;
  if (line->count > 1) bin_line(line->binner, line->latest[0], line->latest[1], 0);
  Point *edge = line->count++ ? line->latest : line->first;
  edge[0] = from;
  edge[1] = to;
}

static Point lengthened(Point inner, Point end, double by) {
  return point_mix(inner, end, greater(1 + by / point_length(point_sub(end, inner)), 0.01));
}

static void end_centre_line(CentreLine *line, double overhang) {
  Point *last = line->count > 1 ? line->latest : line->first;
  line->first[0] = lengthened(line->first[1], line->first[0], overhang);
  last[1] = lengthened(last[0], last[1], overhang);
  bin_line(line->binner, line->first[0], line->first[1], 0);
  if (line->count > 1) bin_line(line->binner, last[0], last[1], 0);
}

bool iso_bin_centre_line(Binner *binner, const Outline *outline, const Affine *to_grid, double overhang) {
  binner->winds = false;
  OutlineReader reader = outline_reader(outline, to_grid);
  Segment segment;
  for (bool more = outline_next(&reader, &segment); more;) {
    CentreLine line = {.binner = binner};
    Point start = segment.p[1];
    Box bounds = box_of_point(start);
    Verb last = VERB_MOVE;
    for (; (more = outline_next(&reader, &segment)) && segment.verb != VERB_MOVE; last = segment.verb) {
      if (box_extent(bounds) < DOT) bounds = box_union(bounds, iso_segment_bounds(&segment));
      iso_segment_to_edges(&segment, LINE_TOLERANCE, grid_region(binner), add_centre_edge, &line);
    }
    if (box_extent(bounds) >= DOT && line.count)
      end_centre_line(&line, last == VERB_CLOSE ? 0 : overhang);
    else if (last != VERB_MOVE && overhang >= 0)
      bin_line(binner, start, (Point){start.x + DOT, start.y}, 0);
  }
  return !binner->failed && iso_sort(&binner->order);
}

void iso_binner_free(Binner *binner) {
  array_free(&binner->pieces);
  array_free(&binner->row_winding);
  iso_sorter_free(&binner->order);
}
