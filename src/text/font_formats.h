// Between a Font and the two formats that it is read from. Lengths are in font units, y up, unless they are doubles.
#pragma once

#include "text/font.h"

// A font of weight 400 that holds a copy of the file. NULL when memory has run out.
Font *iso_font_allocate(Pool *pool, const uint8_t *bytes, size_t size);
// Caches what is in the font's builder, in a zeroed block of `size` bytes. NULL when memory has run out.
Glyph *iso_font_keep_glyph(Font *font, uint64_t key, size_t size, float advance);

// Each format gives a code point's glyph index or 0, adds a glyph to the font's builder and returns its advance,
// and gives what kerning adds to the left glyph's advance.
uint32_t iso_packed_glyph_index(const Font *font, uint32_t code_point);
uint32_t iso_packed_read_glyph(Font *font, uint32_t index);
int32_t iso_packed_kerning(const Font *font, const Glyph *left, const Glyph *right);
// The one character that stands for a letter with a mark, or 0.
uint32_t iso_packed_compose(const Font *font, uint32_t base, uint32_t mark);

uint32_t iso_open_type_glyph_index(const Font *font, uint32_t code_point);
uint32_t iso_open_type_read_glyph(Font *font, uint32_t index);
int32_t iso_open_type_kerning(const Font *font, const Glyph *left, const Glyph *right);
Glyph *iso_open_type_add_mark(Font *font, const Glyph *base, uint32_t mark);
void iso_open_type_free(struct OpenType *tables);
