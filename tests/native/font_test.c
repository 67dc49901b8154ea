// A real font file: whole, cut short and damaged.
#include "test.h"
#include "text/layout.h"

static uint32_t big_endian(const uint8_t *at) { return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]; }

// The directory's entry for a table: its tag, a checksum, then its offset and its length.
static uint8_t *table_entry(uint8_t *file, const char *tag) {
  for (size_t i = 0; i < file[5]; i++)
    if (memcmp(file + 12 + 16 * i, tag, 4) == 0) return file + 12 + 16 * i;
  FAIL("the font has no %s table", tag);
}

// False when the font is refused. Otherwise its Latin letters, among them composite ones, are laid out.
static bool use_font(const uint8_t *bytes, size_t size) {
  Pool pool = {0};
  const char *problem = NULL;
  Font *font = iso_font_create(&pool, bytes, size, &problem);
  CHECK(font || (problem && *problem));
  if (font) {
    uint16_t units[400];
    for (size_t i = 0; i < COUNT_OF(units); i++) units[i] = (uint16_t)(i < 380 ? i : random_bits());
    TextLayout layout = {0};
    CHECK(iso_layout_text(&layout, &(TextFormat){.font = font, .size = 16}, units, COUNT_OF(units)));
    array_each (glyph, &layout.glyphs) CHECK(is_usable(glyph->x) && is_usable(glyph->y));
    array_free(&layout.glyphs);
  }
  bool accepted = font;
  release(font);
  iso_pool_free(&pool);
  return accepted;
}

TEST(inter_has_its_published_metrics_and_kerns) {
  size_t size;
  uint8_t *file = read_font_file(&size);
  CHECK(use_font(file, size));
  Pool pool = {0};
  Font *font = iso_font_create(&pool, file, size, &(const char *){0});
  free(file);
  CHECK(font);
  CHECK_NEAR(font->metrics.ascent, 1984.0 / 2048, 1e-9);
  CHECK_NEAR(font->metrics.descent, 494.0 / 2048, 1e-9);
  CHECK_NEAR(font_glyph(font, 'H')->outline->bounds.y0, -1490.0 / 2048, 1e-9);
  CHECK(font_glyph(font, 0xc9)->outline->bounds.y0 < font_glyph(font, 'E')->outline->bounds.y0 - 0.1);
  CHECK(!font_glyph(font, ' ')->outline && font_glyph(font, 0x4e2d)->index == 0);
  CHECK(font_kerning(font, font_glyph(font, 'A'), font_glyph(font, 'V')) < -0.03);
  release(font);
  iso_pool_free(&pool);
}

PROPERTY(a_font_may_be_cut_short_anywhere, 200) {
  size_t size;
  uint8_t *file = read_font_file(&size);
  size = 1 + random_below(seed % 2 ? (uint32_t)size : 300);
  uint8_t *start = realloc(file, size);
  CHECK(start);
  CHECK(!use_font(start, size) || size > 300);
  free(start);
}

PROPERTY(a_font_may_be_damaged_in_any_table, 600) {
  static const char *const tags[] = {"glyf", "loca", "cmap", "GPOS", "head", "hhea", "hmtx", "maxp", "glyf", "OS/2"};
  size_t size;
  uint8_t *file = read_font_file(&size), *entry = table_entry(file, tags[seed % COUNT_OF(tags)]);
  uint32_t offset = big_endian(entry + 8), length = big_endian(entry + 12);
  // Most of a table's structure is near its start.
  uint32_t reach = 1 + (length - 1) % (16U << random_below(14));
  for (uint32_t left = 1 + random_below(1 + reach / 16); left; left--)
    file[offset + random_below(reach)] = (uint8_t)(random_below(3) ? random_bits() : 0xff);
  if (!random_below(8)) entry[8 + random_below(8)] = (uint8_t)random_bits();
  use_font(file, size);
  free(file);
}
