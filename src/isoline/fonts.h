// Part of isoline.h: loading fonts.
#pragma once

#include "context.h"

typedef struct iso_font_metrics {
  double ascent, descent, line_height; // in ems, all positive
} iso_font_metrics;

typedef struct iso_glyph_metrics {
  double advance, x, y, width, height; // in ems; the box is round the ink, from the glyph's origin, y down
} iso_glyph_metrics;

// Reads a TTF or OTF file and copies its bytes. `name` is for messages. 0 on failure.
ISO_API iso_font iso_load_font(iso_draw *draw, const uint8_t *bytes, size_t size, const char *name);
ISO_API void iso_destroy_font(iso_draw *draw, iso_font font);
ISO_API const iso_font_metrics *iso_get_font_metrics(iso_draw *draw, iso_font font);
// False when the font has no glyph for the character.
ISO_API bool iso_get_glyph_metrics(iso_draw *draw, iso_font font, uint32_t code_point, iso_glyph_metrics *metrics);
