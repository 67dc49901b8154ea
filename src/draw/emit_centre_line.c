// Thin strokes with round joins, and hairlines: coverage from the distance to the centre line, cell by cell. That has
// a third of the pieces of the stroke's outline and blends once too, and a bake can keep its width on screen.
#include "draw/emit.h"

// In pixels.
#define WIDEST_ROUND_LINE 8
// Long lines up to this wide get round ends of the same area as their own. They get round joins as well if they are
// hairlines, or mostly scribbles, whose countless overlapping edges would saturate the pixels along an outline.
#define WIDEST_LOOSE_LINE 4
// Many passes of a hairline fill a pixel, though each alone would not. The few that thinning keeps do, at this width.
#define LEAST_SCRIBBLE_WIDTH 1.3
#define LEAST_BAKE_SCALE 0.6
// Half the diagonal of a pixel.
#define FILTER_REACH 0.7072

typedef enum Suitability { UNSUITED, SUITED, SUITED_IF_SCRIBBLED } Suitability;

static Suitability suitability(const Style *style, const Outline *path, double width) {
  bool round_joins = style->line_join == ISO_JOIN_ROUND, has_ends = style->dash || !path->all_closed;
  if (round_joins && (style->line_cap == ISO_CAP_ROUND || !has_ends)) return width <= WIDEST_ROUND_LINE;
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
  Suitability suited = suitability(style, item->object, width);
  if (suited == UNSUITED) return false;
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
  if (on_screen && style->dash) writer_limit_scale(writer, 0.99, 1.01);

  // A round end has the area of a flat one that is longer by a quarter of pi half widths.
  static const double overhangs[] = {[ISO_CAP_BUTT] = -PI / 4, [ISO_CAP_ROUND] = 0, [ISO_CAP_SQUARE] = 1 - PI / 4};
  CellJob job = {line.outline, line.to_pixels, unit, .half_width = on_screen ? -half : half,
                 .overhang = overhangs[(int)style->line_cap] * half / unit};
  iso_emit_cells(pen, &job, box_grown(affine_box(&line.to_pixels, line.outline->bounds), 1.25 * unit));
  return true;
}
