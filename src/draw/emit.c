// build: hot
#include "draw/emit_box.h"

// An outline can be inflated exactly only if it is a box's.
static bool needs_field(const Item *item, const Style *style) {
  OrientedBox box;
  if (!item_is_shape(item)) return false;
  return item->kind >= ITEM_CUSTOM || style_has_effects(style) ||
         (style->chubbiness > 0 && (item->kind == ITEM_LINE || !item_as_box(item, &box)));
}

void iso_emit(Pen *pen, const Item *item) {
  if (!pen->invertible || (item->kind <= ITEM_LINE && emit_box(pen, item))) return;
  switch ((ItemKind)item->kind) {
  case ITEM_TEXT: iso_emit_text(pen, item); break;
  case ITEM_IMAGE: iso_emit_image(pen, item); break;
  case ITEM_LIST: iso_emit_list(pen, item); break;
  case ITEM_ISOLATE: iso_emit_isolate(pen, item); break;
  default:
    if (needs_field(item, pen->style))
      iso_emit_field(pen, item);
    else
      iso_emit_outline(pen, item);
  }
}

void iso_emit_image(Pen *pen, const Item *item) {
  // An image has no paint, and brings its own texture.
  const Style *own = pen->style;
  Style style = *own;
  style.paint = NULL;
  iso_pen_set_style(pen, &style);
  State state = pen->state;
  state.image = item->object;
  state.nearest = style.sampling == ISO_SAMPLE_NEAREST;
  iso_pen_set_state(pen, &state);
  Quad *quad = iso_pen_prepare(pen, item, iso_pen_bounds(pen, item)) ? pen_add_quads(pen, 1, FEATURE_IMAGE) : NULL;
  if (quad) {
    Affine m = affine_compose(&pen->matrix, &(Affine){item->g[2], 0, 0, item->g[3], item->g[0], item->g[1]});
    *quad = (Quad){.f = {(float)m.e, (float)m.f, (float)m.a, (float)m.b, (float)m.c, (float)m.d},
                   .color = pen->color,
                   .meta = pen_meta(pen, KIND_IMAGE, style.sampling == ISO_SAMPLE_PIXEL ? PART_STEADY : 0)};
  }
  iso_pen_set_style(pen, own);
}
