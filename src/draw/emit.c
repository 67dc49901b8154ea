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
  case ITEM_MESH: iso_emit_mesh(pen, item); break;
  case ITEM_LIST: iso_emit_list(pen, item); break;
  case ITEM_ISOLATE: iso_emit_isolate(pen, item); break;
  default:
    if (needs_field(item, pen->style))
      iso_emit_field(pen, item);
    else
      iso_emit_outline(pen, item);
  }
}
