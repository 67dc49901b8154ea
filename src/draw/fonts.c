// Drawing text.
#include "draw/context.h"

bool iso_set_font(iso_draw *draw, iso_font handle) {
  Font *font = handle ? iso_find(draw, HANDLE_FONT, handle, "font") : NULL;
  if (handle && !font) return false;
  replace_ref(&draw->settings.font, retain(font));
  return true;
}

void iso_text_utf16(iso_draw *draw, const uint16_t *units, uint32_t count, double x, double y) {
  const Settings *settings = &draw->settings;
  TextFormat format = {settings->font ? settings->font : draw->default_font, settings->font_size,
                       (iso_text_align)round_to_int(settings->text_align),
                       (iso_text_baseline)round_to_int(settings->text_baseline)};
  if (!format.font) refuse(draw, ERROR_NO_FONT, "text", "");
  if (!format.font || !CHECK_NUMBERS(draw, "text", x, y) || !count || format.size == 0) return;
  TextLayout *layout = &draw->layout;
  if (!iso_layout_text(layout, &format, units, count)) {
    out_of_memory(draw, "text");
    return;
  }
  Box lines = layout->bounds, over = format.font->overhang;
  TextRun run = {.font = format.font,
                 .lines = lines,
                 .bounds = {lines.x0 + over.x0, lines.y0 + over.y0, lines.x1 + over.x1, lines.y1 + over.y1},
                 .count = layout->glyphs.count,
                 .glyphs = layout->glyphs.items};
  Item item = item_of(draw, ITEM_TEXT, false);
  item.g[0] = x;
  item.g[1] = y;
  item.g[2] = format.size;
  item.g[3] = draw->options.centered ? -format.size : format.size;
  item.object = &run;
  iso_submit(draw, &item, "text");
}

// A malformed sequence gives U+FFFD.
static uint32_t decode_utf8(const uint8_t **at) {
  uint32_t lead = *(*at)++, extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0;
  if (!extra) return lead < 0x80 ? lead : 0xfffd;
  uint32_t code_point = lead & (0x3fU >> extra);
  for (; extra && **at >> 6 == 2; extra--) code_point = code_point << 6 | (*(*at)++ & 0x3fU);
  return extra || code_point > 0x10ffff ? 0xfffd : code_point;
}

void iso_text(iso_draw *draw, const char *utf8, double x, double y) {
  uint16_t *units = array_resize(&draw->units, (uint32_t)strlen(utf8)), *end = units;
  if (!units) {
    out_of_memory(draw, "text");
    return;
  }
  for (const uint8_t *at = (const uint8_t *)utf8; *at;) {
    uint32_t code_point = decode_utf8(&at);
    if (code_point > 0xffff) *end++ = (uint16_t)(0xd7c0 + (code_point >> 10));
    *end++ = (uint16_t)(code_point > 0xffff ? 0xdc00 + (code_point & 0x3ff) : code_point);
  }
  iso_text_utf16(draw, units, (uint32_t)(end - units), x, y);
}
