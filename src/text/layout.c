#include "text/layout.h"

#define TAB_SPACES 8
// From this size up, a drawing unit is taken to be about a pixel, and baselines fall on whole units as in browsers.
#define SMALLEST_ROUNDED_SIZE 8

static uint32_t next_code_point(const uint16_t **at, const uint16_t *end) {
  uint32_t unit = *(*at)++;
  if (unit >> 10 != 0x36 || *at == end || **at >> 10 != 0x37) return unit;
  return 0x10000 + ((unit & 0x3ff) << 10 | (*(*at)++ & 0x3ffU));
}

// Controls, the soft hyphen, zero-width and directional marks, variation selectors and the byte order mark.
static bool is_invisible(uint32_t c) {
  if (c < 0x7f) return c < ' ';
  return c < 0xa0 || c == 0xad || (c >= 0x200b && c <= 0x200f) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2060 && c <= 0x2069) || (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

static double on_whole_units(double ems, double size) {
  return size >= SMALLEST_ROUNDED_SIZE ? rint(ems * size) / size : ems;
}

// Places one line from x = 0, moves `at` to its end and returns its width; negative when memory has run out.
static double place_line(TextLayout *layout, Font *font, const uint16_t **at, const uint16_t *end, float y) {
  double x = 0;
  PlacedGlyph *out = layout->glyphs.items + layout->glyphs.count;
  const uint16_t *next = *at;
  const Glyph *previous = NULL;
  while (next < end && *next != '\n') {
    uint32_t code_point = next_code_point(&next, end);
    bool tab = code_point == '\t';
    if (is_invisible(code_point) && !tab) continue;
    const Glyph *glyph = font_glyph(font, tab ? ' ' : code_point);
    if (!glyph) return -1;
    if (tab) {
      double stop = greater(TAB_SPACES * glyph->advance, 1e-3);
      x = (floor(x / stop + 1e-6) + 1) * stop;
      previous = NULL;
      continue;
    }
    if (previous) x += font_kerning(font, previous, glyph);
    if (glyph->outline) *out++ = (PlacedGlyph){glyph->outline, (float)x, y};
    x += glyph->advance;
    previous = glyph;
  }
  *at = next;
  layout->glyphs.count = (uint32_t)(out - layout->glyphs.items);
  return greater(x, 0);
}

bool iso_layout_text(TextLayout *layout, const TextFormat *format, const uint16_t *units, uint32_t count) {
  layout->glyphs.count = 0;
  if (!array_reserve(&layout->glyphs, count)) return false;
  const iso_font_metrics *metrics = &format->font->metrics;
  uint32_t breaks = 0;
  for (uint32_t i = 0; i < count; i++) breaks += units[i] == '\n';
  double step = breaks ? on_whole_units(metrics->line_height, format->size) : 0;
  double height = metrics->ascent + breaks * step + metrics->descent;
  static const double share_above[] = {[ISO_BASELINE_TOP] = 0, [ISO_BASELINE_MIDDLE] = 0.5, [ISO_BASELINE_BOTTOM] = 1};
  double y = format->baseline == ISO_BASELINE_ALPHABETIC
                 ? 0
                 : on_whole_units(metrics->ascent - share_above[format->baseline] * height, format->size);

  Box bounds = {0, y - metrics->ascent, 0, y - metrics->ascent + height};
  for (const uint16_t *at = units, *end = units + count; at < end; at += at < end) {
    uint32_t first = layout->glyphs.count;
    double width = place_line(layout, format->font, &at, end, (float)y);
    if (width < 0) return false;
    double shift = -0.5 * format->align * width;
    bounds = box_union(bounds, (Box){shift, y, shift + width, y});
    for (uint32_t i = first; format->align && i < layout->glyphs.count; i++) layout->glyphs.items[i].x += (float)shift;
    y += step;
  }
  layout->bounds = bounds;
  return true;
}
