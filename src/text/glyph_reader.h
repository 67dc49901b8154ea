// Glyph outlines through stb_truetype, which checks no bounds: it is shown only bytes that have been checked here.
#pragma once

#include "geometry/outline.h"
#include "text/sfnt.h"

typedef struct GlyphReader GlyphReader;

// NULL when the file has no outlines that can be read. Free it with free(); `file` must outlive it.
GlyphReader *iso_glyph_reader_create(Bytes file, uint32_t glyph_count);
// Adds a glyph's contours, mapped from font units by `matrix`. A damaged glyph adds nothing.
void iso_glyph_reader_read(const GlyphReader *reader, uint32_t glyph, const Affine *matrix, OutlineBuilder *builder);
