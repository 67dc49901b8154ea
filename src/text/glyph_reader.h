// Glyph outlines from a font's glyf or CFF table.
#pragma once

#include "text/cff.h"

typedef struct GlyphReader {
  Bytes glyf, loca; // empty in a CFF font
  bool long_offsets;
  Cff cff;
} GlyphReader;

// False when the file has no outlines that can be read; then every glyph is blank. `file` must outlive the reader.
bool iso_glyph_reader_open(GlyphReader *reader, Bytes file, uint32_t glyph_count);
// Fills an empty builder with a glyph's contours, in ems with y down. A damaged glyph is blank.
void iso_glyph_reader_read(const GlyphReader *reader, uint32_t glyph, int32_t left_bearing, double em_per_unit,
                           OutlineBuilder *builder);
