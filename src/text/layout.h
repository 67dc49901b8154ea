// Places the glyphs of a string, in ems from its anchor, y down.
#pragma once

#include "text/font.h"

typedef struct PlacedGlyph {
  Outline *outline; // owned by the font
  float x, y;       // the glyph's origin on its baseline
} PlacedGlyph;

typedef struct TextLayout {
  ARRAY(PlacedGlyph) glyphs;
  Box bounds; // of the lines; ink may reach past them by the font's overhang
} TextLayout;

typedef struct TextFormat {
  Font *font;
  double size;
  iso_text_align align;
  iso_text_baseline baseline;
} TextFormat;

// False when memory has run out.
bool iso_layout_text(TextLayout *layout, const TextFormat *format, const uint16_t *units, uint32_t count);
