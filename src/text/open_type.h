// The tables of a TTF or OTF file that a Font keeps reading.
#pragma once

#include "text/font_formats.h"
#include "text/glyph_reader.h"
#include "text/kerning.h"

typedef struct OpenType {
  Bytes file, cmap, hmtx;
  uint32_t glyph_count, advance_count;
  GlyphReader reader;
  Kerning kerning;
  Lookups marks;
  uint32_t marked_count;
  void (*on_free)(const struct OpenType *tables); // lets a host drop its own copy of the font; may be NULL
} OpenType;
