// A loaded font: metrics, and glyphs that are read when first used. Lengths are in ems, y down.
#pragma once

#include "core/map.h"
#include "isoline.h"
#include "text/glyph_reader.h"
#include "text/kerning.h"

#define LARGEST_FONT_BYTES ((size_t)256 << 20)
#define KERNING_CACHE_SIZE 2048

typedef struct Glyph {
  Outline *outline; // NULL for a blank
  float advance;
  uint32_t index;
} Glyph;

typedef struct KernedPair {
  uint32_t key; // the complement of left << 16 | right, so that 0 is a free entry
  float adjustment;
} KernedPair;

typedef struct Font {
  Ref ref;
  iso_font_metrics metrics;
  double em_per_unit;
  uint8_t *file;
  Bytes cmap, hmtx;
  uint32_t glyph_count, advance_count;
  GlyphReader *reader;
  Kerning kerning;
  OutlineBuilder builder;
  Map glyphs; // by index + 1
  Glyph *latin1[256];
  KernedPair kerned[KERNING_CACHE_SIZE];
} Font;

// NULL on failure, with the reason in `problem`, worded to follow the file's name.
Font *iso_font_create(Pool *pool, const uint8_t *bytes, size_t size, const char **problem);
// The font's missing-glyph box for a code point that it lacks. NULL when memory has run out.
Glyph *iso_font_find_glyph(Font *font, uint32_t code_point);

static inline Glyph *font_glyph(Font *font, uint32_t code_point) {
  return code_point < 256 && font->latin1[code_point] ? font->latin1[code_point]
                                                      : iso_font_find_glyph(font, code_point);
}

static inline float font_kerning(Font *font, const Glyph *left, const Glyph *right) {
  uint32_t key = ~(left->index << 16 | right->index);
  KernedPair *pair = &font->kerned[(key * 0x9e3779b1U >> 16) % KERNING_CACHE_SIZE];
  if (pair->key != key)
    *pair =
        (KernedPair){key, (float)(iso_kerning_between(&font->kerning, left->index, right->index) * font->em_per_unit)};
  return pair->adjustment;
}
