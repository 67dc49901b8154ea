// Circles, rounded boxes, capsules and lines under a similarity: one record each.
#include "draw/emit.h"

// In pixels. Past these, a record's floats and 16-bit fractions would show.
#define LARGEST_HALF_SIDE 32768
#define LARGEST_ROUNDED_HALF_SIDE 1024
// A stroke round a hole at least this wide is drawn as eight quads that leave the hole out.
#define LEAST_SKIPPED_HOLE 48
#define BORDER_PARTS 8
#define INNER_PARTS 3

// Turns a box into the outer edge of its stroke. False when the stroke is no rounded box with a hole like it.
static bool stroke_box(const Style *style, const Item *item, double width, OrientedBox *box) {
  double half = 0.5 * width;
  if (style->dash) return false;
  if (item->kind == ITEM_LINE) {
    box->half = (Point){box->half.x + (style->line_cap == ISO_CAP_BUTT ? 0 : half), half};
    box->radius = style->line_cap == ISO_CAP_ROUND ? half : 0;
    return true;
  }
  bool round = box->radius > 0 || style->line_join == ISO_JOIN_ROUND;
  if (!round && (style->line_join == ISO_JOIN_BEVEL || style->miter_limit < sqrt(2))) return false;
  if (!(box->half.x > 0 && box->half.y > 0)) return false;
  *box = box_inflated(*box, half);
  if (!round) box->radius = 0;
  return true;
}

static void write_parts(Quad *quads, const Quad *whole, uint32_t first_part, uint32_t count) {
  for (uint32_t i = 0; quads && i < count; i++) {
    quads[i] = *whole;
    quads[i].meta |= (first_part + i) << META_PART_SHIFT;
  }
}

// Marks a stroke in screen units for the vertex stage to resize, where it can. Returns the features that this takes.
static uint32_t keep_width(Pen *pen, const Item *item, bool has_hole, Quad *quad) {
  bool is_line = item->kind == ITEM_LINE && pen->style->chubbiness == 0;
  if (!has_hole && !is_line) {
    writer_limit_scale(pen->writer, 0.99, 1.01);
    return 0;
  }
  quad->f[4] = -quad->f[4];
  if (is_line && pen->style->line_cap == ISO_CAP_SQUARE) quad->u[5] = 1;
  writer_limit_scale(pen->writer, 0.25, 4);
  return FEATURE_PARTS;
}

bool iso_emit_box(Pen *pen, const Item *item) {
  const Style *style = pen->style;
  OrientedBox box;
  if (!item_as_box(item, &box)) return false;
  double scale = pen->scale, thickness = 0;
  bool keeps_width = false;
  if (item->kind != ITEM_LINE) box = box_inflated(box, style->chubbiness);
  if (item->stroked) {
    double width = item->line_width;
    if (style_in_screen_units(style)) {
      width *= pen->writer->pixel_ratio / scale;
      keeps_width = pen->writer->is_bake;
    }
    if (!stroke_box(style, item, width, &box)) return false;
    if (!(width > 0)) return true;
    if (item->kind == ITEM_LINE)
      box = box_inflated(box, style->chubbiness);
    else
      thickness = width;
  }
  double least = lesser(box.half.x, box.half.y), least_pixels = least * scale;
  if (!(least_pixels > 1e-6)) return true;
  if (thickness >= least) thickness = 0;
  if (greater(box.half.x, box.half.y) * scale > LARGEST_HALF_SIDE) return false;
  if (least_pixels > 0.25 * LARGEST_ROUNDED_HALF_SIDE && (thickness > 0 || (box.radius > 0 && box.radius < least))) {
    if (least_pixels > LARGEST_ROUNDED_HALF_SIDE) return false;
    writer_limit_scale(pen->writer, 0, 2);
  }

  Point centre = affine_point(&pen->matrix, box.centre), axis = affine_vector(&pen->matrix, box.axis);
  Box bounds = box_around(centre, fabs(axis.x) * box.half.x + fabs(axis.y) * box.half.y,
                          fabs(axis.y) * box.half.x + fabs(axis.x) * box.half.y);
  if (!pen_prepare(pen, item, bounds)) return true;
  double fraction = 65535 / least;
  uint32_t thickness_bits = thickness > 0 ? (uint32_t)int_max((int32_t)(thickness * fraction + 0.5), 1) : 0;
  Quad quad = {.f = {(float)centre.x, (float)centre.y, (float)(axis.x * box.half.x), (float)(axis.y * box.half.x),
                     (float)(box.half.y * scale)},
               .color = pen->color,
               .meta = pen_meta(pen, KIND_BOX, 0)};
  quad.u[5] = pack_pair((uint32_t)(int32_t)(box.radius * fraction + 0.5), thickness_bits);

  uint32_t features = thickness > 0 ? FEATURE_BOX | FEATURE_RING : FEATURE_BOX;
  if (keeps_width) features |= keep_width(pen, item, thickness > 0, &quad);
  bool in_parts = 2 * (least - thickness) * scale >= LEAST_SKIPPED_HOLE && (thickness > 0 || !keeps_width);
  if (in_parts && thickness == 0) {
    double area = lesser(4 * box.half.x * box.half.y * scale * scale, box_area(box_intersection(bounds, pen->cull)));
    pen_count_opaque(pen, area);
    in_parts = iso_pen_wants_bulk(pen, area);
  }
  if (!in_parts) {
    write_parts(pen_add_quads(pen, 1, features), &quad, 0, 1);
    return true;
  }
  if (thickness == 0)
    write_parts(iso_pen_add_run(pen, INNER_PARTS, FEATURE_PARTS, true), &quad, PART_FIRST_INNER, INNER_PARTS);
  write_parts(pen_add_quads(pen, BORDER_PARTS, features | FEATURE_PARTS), &quad, PART_FIRST_BORDER, BORDER_PARTS);
  return true;
}
