#include "text/font.h"

#include <stdlib.h>
#include <string.h>

static void finalize_font(void *object) {
  Font *font = object;
  for (uint32_t i = 0; i < font->glyphs.capacity; i++) {
    if (!font->glyphs.slots[i].key) continue;
    Glyph *glyph = font->glyphs.slots[i].value.pointer;
    release(glyph->outline);
    free(glyph);
  }
  iso_map_free(&font->glyphs);
  array_free(&font->kerning.lookups);
  array_free(&font->builder.numbers);
  free(font->reader);
  free(font->file);
}

static const char *check_format(Bytes file) {
  switch (read_u32(file, 0)) {
  case 0x00010000:
  case TAG('O', 'T', 'T', 'O'):
  case TAG('t', 'r', 'u', 'e'):
  case TAG('t', 't', 'c', 'f'): return NULL;
  case TAG('w', 'O', 'F', 'F'):
  case TAG('w', 'O', 'F', '2'): return "is a WOFF file; give the font as TTF or OTF";
  default: return "is no font: it does not start as a TTF or OTF file does";
  }
}

static const char *read_tables(Font *font, Bytes file) {
  Bytes head = iso_sfnt_table(file, TAG('h', 'e', 'a', 'd')), hhea = iso_sfnt_table(file, TAG('h', 'h', 'e', 'a'));
  font->hmtx = iso_sfnt_table(file, TAG('h', 'm', 't', 'x'));
  font->glyph_count = read_u16(iso_sfnt_table(file, TAG('m', 'a', 'x', 'p')), 4);
  font->advance_count = read_u16(hhea, 34);
  uint32_t units_per_em = read_u16(head, 18);
  if (!units_per_em || !font->glyph_count || !font->advance_count || !font->hmtx.size)
    return "is a damaged font: its head, hhea, hmtx or maxp table is missing or cut short";
  font->cmap = iso_cmap_choose(iso_sfnt_table(file, TAG('c', 'm', 'a', 'p')));
  if (!font->cmap.size) return "is a damaged font: it has no Unicode character map";
  font->reader = iso_glyph_reader_create(file, font->glyph_count);
  if (!font->reader) return "has no glyph outlines that can be read: its glyf or CFF table is missing or cut short";

  // Browsers take OS/2's typographic metrics when the font asks for them, else those of hhea.
  Bytes os2 = iso_sfnt_table(file, TAG('O', 'S', '/', '2'));
  Bytes lines = read_u16(os2, 62) & 0x80 ? bytes_from(os2, 68) : bytes_from(hhea, 4);
  font->em_per_unit = 1.0 / units_per_em;
  memset(font->ascii_kerning, 0xff, sizeof font->ascii_kerning);
  double ascent = read_i16(lines, 0) * font->em_per_unit, descent = abs(read_i16(lines, 2)) * font->em_per_unit;
  font->metrics = (iso_font_metrics){ascent, descent, ascent + descent + read_i16(lines, 4) * font->em_per_unit};
  return iso_kerning_read(&font->kerning, file) ? NULL : "does not fit in memory";
}

Font *iso_font_create(Pool *pool, const uint8_t *bytes, size_t size, const char **problem) {
  *problem = size > LARGEST_FONT_BYTES ? "is larger than 256 MB" : check_format((Bytes){bytes, (uint32_t)size});
  if (*problem) return NULL;
  Font *font = iso_ref_create(pool, sizeof *font, finalize_font);
  if (font) font->file = malloc(size);
  *problem = font && font->file ? read_tables(font, (Bytes){memcpy(font->file, bytes, size), (uint32_t)size})
                                : "does not fit in memory";
  if (!*problem) return font;
  release(font);
  return NULL;
}

static Glyph *read_glyph(Font *font, uint32_t index) {
  Glyph *glyph = calloc(1, sizeof *glyph);
  if (!glyph || !iso_map_insert(&font->glyphs, index + 1, (MapValue){.pointer = glyph})) {
    free(glyph);
    return NULL;
  }
  uint32_t advance = read_u16(font->hmtx, 4 * (index < font->advance_count ? index : font->advance_count - 1));
  glyph->advance = (float)(advance * font->em_per_unit);
  glyph->index = (uint16_t)index;
  iso_outline_begin(&font->builder);
  iso_glyph_reader_read(font->reader, index, &(Affine){font->em_per_unit, 0, 0, -font->em_per_unit, 0, 0},
                        &font->builder);
  Outline outline = outline_of(&font->builder);
  if (box_has_area(outline.bounds) && !font->builder.failed)
    glyph->outline = iso_outline_keep(font->ref.pool, &outline);
  Box ink = outline.bounds;
  font->overhang = box_union(font->overhang, (Box){ink.x0, ink.y0 + font->metrics.ascent, ink.x1 - glyph->advance,
                                                   ink.y1 - font->metrics.descent});
  return glyph;
}

Glyph *iso_font_find_glyph(Font *font, uint32_t code_point) {
  uint32_t index = iso_cmap_glyph(font->cmap, code_point);
  // Symbol fonts keep their characters at U+F000 and up.
  if (!index && code_point < 256) index = iso_cmap_glyph(font->cmap, 0xf000 + code_point);
  if (index >= font->glyph_count) index = 0;
  MapValue *known = map_find(&font->glyphs, index + 1);
  Glyph *glyph = known ? known->pointer : read_glyph(font, index);
  if (code_point < 256) font->latin1[code_point] = glyph;
  if (glyph && code_point - ' ' < ASCII_PLACES - 1) glyph->ascii = (uint8_t)(code_point - ' ' + 1);
  return glyph;
}

float iso_font_find_kerning(Font *font, const Glyph *left, const Glyph *right) {
  uint32_t key = ~((uint32_t)left->index << 16 | right->index);
  KernedPair *pair = &font->kerned[(key * 0x9e3779b1U >> 16) % KERNING_CACHE_SIZE];
  if (pair->key != key)
    *pair =
        (KernedPair){key, (float)(iso_kerning_between(&font->kerning, left->index, right->index) * font->em_per_unit)};
  if (left->ascii && right->ascii) font->ascii_kerning[left->ascii][right->ascii] = pair->adjustment;
  return pair->adjustment;
}
