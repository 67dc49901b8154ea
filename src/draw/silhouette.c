// The area that a shape or path paints.
#include "draw/emit.h"

#define TOLERANCE_PIXELS 0.03
// Dashes that repeat faster than this, in pixels, are drawn as a fainter solid line.
#define FINEST_PERIOD 0.25

// The head is as wide as it is long, never longer than the arrow, and wound as strokes are.
static void split_arrow(const Item *item, const Affine *matrix, OutlineBuilder *shaft, Point head[3]) {
  Point tail = affine_point(matrix, (Point){item->g[0], item->g[1]}),
        tip = affine_point(matrix, (Point){item->g[2], item->g[3]});
  double length = point_length(point_sub(tip, tail));
  Point base = length > item->radius ? point_mix(tip, tail, item->radius / length) : tail;
  Point side = {0.5 * (base.y - tip.y), 0.5 * (tip.x - base.x)};
  head[0] = point_add(base, side);
  head[1] = tip;
  head[2] = point_sub(base, side);
  iso_outline_begin(shaft);
  iso_outline_move(shaft, tail);
  if (length > item->radius) iso_outline_line(shaft, base);
}

const char *iso_silhouette(Tools *tools, const Item *item, const Style *style, const Affine *to_pixels,
                           double pixel_ratio, Box region, Silhouette *out) {
  OrientedBox box;
  double inflation = item->kind != ITEM_LINE && item_as_box(item, &box) ? style->chubbiness : 0;
  out->outline = iso_item_outline(item, inflation, &tools->shape, &out->storage);
  out->to_pixels = *to_pixels;
  out->opacity = 1;
  if (!item->stroked) return NULL;

  // The stroke is made where its pen is round: in the item's own space, or on the screen.
  Affine to_pen_space = AFFINE_IDENTITY;
  if (style_in_screen_units(style)) {
    out->to_pixels = (Affine){pixel_ratio, 0, 0, pixel_ratio, 0, 0};
    to_pen_space = affine_compose(&(Affine){1 / pixel_ratio, 0, 0, 1 / pixel_ratio, 0, 0}, to_pixels);
  }
  Affine from_pixels = affine_inverse(&out->to_pixels);
  double scale = affine_largest_scale(&out->to_pixels);
  Stroke stroke = {0.5 * item->line_width,          style->miter_limit,       (iso_line_cap)style->line_cap,
                   (iso_line_join)style->line_join, TOLERANCE_PIXELS / scale, affine_box(&from_pixels, region)};

  Point head[3];
  if (item->kind == ITEM_ARROW) {
    split_arrow(item, &to_pen_space, &tools->shape, head);
    to_pen_space = AFFINE_IDENTITY;
  }
  Outline path = item->kind == ITEM_ARROW ? outline_of(&tools->shape) : *out->outline;
  const DashPattern *pattern = style->dash;
  const char *problem = NULL;
  if (pattern && pattern->period * scale < FINEST_PERIOD) {
    if (stroke.cap == ISO_CAP_BUTT || stroke.half_width < pattern->period)
      out->opacity = lesser((pattern->inked + (stroke.cap == ISO_CAP_BUTT ? 0 : stroke.half_width * pattern->count)) /
                                pattern->period,
                            1);
  } else if (pattern) {
    Dashing dashing = {pattern, style->dash_offset, stroke.tolerance,
                       box_grown(stroke.region, stroke_reach(stroke.half_width, stroke.join, stroke.miter_limit))};
    iso_outline_begin(&tools->dashes);
    if (!iso_dash_outline(&dashing, &path, &to_pen_space, &tools->dashes))
      problem = "1,000,000 dashes in view in one stroke";
    path = outline_of(&tools->dashes);
    to_pen_space = AFFINE_IDENTITY;
  }
  iso_outline_begin(&tools->stroke);
  if (stroke.half_width > 0) iso_stroke_outline(&tools->stroker, &stroke, &path, &to_pen_space, &tools->stroke);
  if (item->kind == ITEM_ARROW) {
    iso_outline_move(&tools->stroke, head[0]);
    for (int i = 1; i < 3; i++) iso_outline_line(&tools->stroke, head[i]);
  }
  if (tools->stroke.failed || (pattern && tools->dashes.failed)) {
    iso_outline_begin(&tools->stroke);
    problem = "memory for one stroke";
  }
  out->storage = outline_of(&tools->stroke);
  out->outline = &out->storage;
  return problem;
}
