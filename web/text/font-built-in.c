// The font that the package carries.
#include "draw/context.h"

ISO_API bool iso_web_load_built_in_font(iso_draw *draw, const uint8_t *bytes, size_t size) {
  draw->default_font = iso_font_unpack(&draw->tools.pool, bytes, size);
  return draw->default_font;
}
