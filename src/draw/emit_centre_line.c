// Thin strokes with round joins, and hairlines: coverage from the distance to the centre line, cell by cell. That has
// a third of the pieces of the stroke's outline and blends once too, and a bake can keep its width on screen.
#include "draw/emit.h"
#include "geometry/curves.h"

// In pixels.
#define WIDEST_ROUND_LINE 8
// A join that is this close to a round one is drawn as that, unless it is nearly square, which shows.
#define JOIN_TOLERANCE 0.2
#define LEAST_JOIN_COSINE 0.2
// Many passes of a hairline fill a pixel, though each alone would not. The few that thinning keeps do, at this width.
#define LEAST_SCRIBBLE_WIDTH 1.3
#define LEAST_BAKE_SCALE 0.6
// Half the diagonal of a pixel.
#define FILTER_REACH 0.7072

typedef enum Suitability { UNSUITED, SUITED, SUITED_IF_SCRIBBLED } Suitability;

// A miter reaches 1 / cos(turn / 2) half widths from its corner, and a bevel about as much less.
static bool has_gentle_joins(const Outline *path, double width) {
  double half_turn = width / (width + 2 * JOIN_TOLERANCE),
         least_cosine = greater(2 * half_turn * half_turn - 1, LEAST_JOIN_COSINE);
  const Affine identity = AFFINE_IDENTITY;
  OutlineReader reader = outline_reader(path, &identity);
  Point first = {0, 0}, last = first;
  for (Segment segment; outline_next(&reader, &segment);) {
    Point start = segment.verb == VERB_MOVE ? (Point){0, 0} : iso_segment_direction(&segment, false);
    if (segment.verb == VERB_MOVE) first = last = start;
    if (start.x != 0 || start.y != 0) {
      if (first.x == 0 && first.y == 0) first = last = start;
      if (point_dot(last, start) < least_cosine) return false;
      last = iso_segment_direction(&segment, true);
    }
    if (segment.verb == VERB_CLOSE && point_dot(last, first) < least_cosine) return false;
  }
  return true;
}

static Suitability suitability(const Pen *pen, const Item *item, double width) {
  const Style *style = pen->style;
  const Outline *path = item->object;
  // Outlined, a hairline in screen units would have its list baked again at every step of a zoom.
  if (pen->writer->is_bake && style_in_screen_units(style) && item->line_width <= 1 && width <= WIDEST_LOOSE_LINE &&
      !style->dash)
    return SUITED;
  bool round_joins = style->line_join == ISO_JOIN_ROUND, has_ends = style->dash || !path->all_closed;
  if (width > WIDEST_ROUND_LINE) return UNSUITED;
  if ((style->line_cap == ISO_CAP_ROUND || !has_ends) &&
      (round_joins || (pen->similar && has_gentle_joins(path, width))))
    return SUITED;
  if (style->dash || path->count < LEAST_THINNED_NUMBERS / 8) return UNSUITED;
  if (width <= 1.001) return SUITED;
  if (path->count < LEAST_THINNED_NUMBERS || width > WIDEST_LOOSE_LINE) return UNSUITED;
  return round_joins ? SUITED : SUITED_IF_SCRIBBLED;
}

bool iso_emit_centre_line(Pen *pen, const Item *item) {
  const Style *style = pen->style;
  Writer *writer = pen->writer;
  bool on_screen = style_in_screen_units(style);
  double width = item->line_width * (on_screen ? writer->pixel_ratio : pen->scale);
  if ((item->kind != ITEM_PATH && item->kind != ITEM_SHAPE) || !(pen->similar || on_screen) || pen->filter_width != 1 ||
      !(width > 0))
    return false;
  Suitability suited = suitability(pen, item, width);
  if (suited == UNSUITED) return false;
  const Outline *path = item->object;
  if (!style->dash && width <= WIDEST_LOOSE_LINE && path->count >= LEAST_THINNED_NUMBERS &&
      iso_emit_columns(pen, path, width))
    return true;
  Silhouette line;
  bool scribbled = iso_centre_line(pen->tools, item, style, &pen->matrix, writer->pixel_ratio, pen->cull, &line) > 0.5;
  if (suited == SUITED_IF_SCRIBBLED && !scribbled) return false;
  if (line.problem) writer->problem = line.problem;
  pen->color = color_faded(pen->color, line.opacity);
  double half = 0.5 * (scribbled ? greater(width, LEAST_SCRIBBLE_WIDTH) : width),
         least = writer->is_bake ? LEAST_BAKE_SCALE : 1;
  double unit = on_screen ? (half + FILTER_REACH) / least : half + FILTER_REACH / least;
  writer_limit_scale(writer, LEAST_BAKE_SCALE,
                     on_screen || style->line_join == ISO_JOIN_ROUND ? 2 : clamp(1.5 / width, 1, 2));
  if (on_screen && style->dash) writer_pin_scale(writer);

  // A round end has the area of a flat one that is longer by a quarter of pi half widths.
  static const double overhangs[] = {[ISO_CAP_BUTT] = -PI / 4, [ISO_CAP_ROUND] = 0, [ISO_CAP_SQUARE] = 1 - PI / 4};
  CellJob job = {line.outline, line.to_pixels, unit, .half_width = on_screen ? -half : half,
                 .overhang = overhangs[(int)style->line_cap] * half / unit};
  iso_emit_cells(pen, &job, box_grown(affine_box(&line.to_pixels, line.outline->bounds), 1.25 * unit));
  return true;
}
