// build: chunk fonts
#include "text/glyph_reader.h"

#include <stdlib.h>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) ((void)0)
// stb looks one vertex past a final contour that is a single off-curve point.
#define STBTT_malloc(size, user) ((void)(user), calloc(1, (size) + sizeof(stbtt_vertex)))
#define STBTT_free(block, user) ((void)(user), free(block))
#include <stb_truetype.h>

// Components read for one glyph, at all depths together.
#define MOST_COMPONENTS 256

struct GlyphReader {
  stbtt_fontinfo info;
  Bytes glyf, loca; // empty in a CFF font
};

static uint32_t top_dict_number(stbtt__buf *dict, int key, uint32_t fallback) {
  stbtt__dict_get_ints(dict, key, 1, &fallback);
  return fallback;
}

static stbtt__buf index_at(stbtt__buf cff, uint32_t offset) {
  stbtt__buf_seek(&cff, (int)offset);
  return offset ? stbtt__cff_get_index(&cff) : (stbtt__buf){0};
}

// stbtt_InitFont would take the CFF table to be 512 MB long. With its true size, stb's own CFF reads are bounded.
static bool open_cff(stbtt_fontinfo *info, Bytes table) {
  enum { CHARSTRINGS = 17, CHARSTRING_TYPE = 0x106, FD_ARRAY = 0x124, FD_SELECT = 0x125 };
  stbtt__buf cff = info->cff = stbtt__new_buf(table.data, table.size), indexes[4]; // names, dicts, strings, subroutines
  stbtt__buf_seek(&cff, (int)read_u8(table, 2));
  for (int i = 0; i < 4; i++) indexes[i] = stbtt__cff_get_index(&cff);
  stbtt__buf top = stbtt__cff_index_get(indexes[1], 0);
  info->gsubrs = indexes[3];
  info->subrs = stbtt__get_subrs(cff, top);
  info->charstrings = index_at(cff, top_dict_number(&top, CHARSTRINGS, 0));
  info->fontdicts = index_at(cff, top_dict_number(&top, FD_ARRAY, 0));
  Bytes selector = bytes_from(table, top_dict_number(&top, FD_SELECT, table.size));
  info->fdselect = stbtt__new_buf(selector.data, selector.size);
  return info->charstrings.size && top_dict_number(&top, CHARSTRING_TYPE, 2) == 2;
}

GlyphReader *iso_glyph_reader_create(Bytes file, uint32_t glyph_count) {
  GlyphReader *reader = calloc(1, sizeof *reader);
  if (!reader) return NULL;
  stbtt_fontinfo *info = &reader->info;
  info->data = (unsigned char *)file.data;
  info->numGlyphs = (int)glyph_count;
  info->indexToLocFormat = (int)read_u16(iso_sfnt_table(file, TAG('h', 'e', 'a', 'd')), 50);
  reader->glyf = iso_sfnt_table(file, TAG('g', 'l', 'y', 'f'));
  reader->loca = iso_sfnt_table(file, TAG('l', 'o', 'c', 'a'));
  if (reader->glyf.size) {
    if (info->indexToLocFormat < 2 && reader->loca.size >= (glyph_count + 1) << (1 + info->indexToLocFormat)) {
      info->glyf = (int)(reader->glyf.data - file.data);
      info->loca = (int)(reader->loca.data - file.data);
      return reader;
    }
  } else {
    Bytes cff = iso_sfnt_table(file, TAG('C', 'F', 'F', ' '));
    if (cff.size && open_cff(info, cff)) return reader;
  }
  free(reader);
  return NULL;
}

static void read_with_stb(const GlyphReader *reader, uint32_t glyph, const Affine *matrix, OutlineBuilder *builder) {
  stbtt_vertex *vertices = NULL;
  int count = reader->glyf.size ? stbtt__GetGlyphShapeTT(&reader->info, (int)glyph, &vertices)
                                : stbtt__GetGlyphShapeT2(&reader->info, (int)glyph, &vertices);
  for (int i = 0; i < count; i++) {
    const stbtt_vertex *v = &vertices[i];
    Point to = affine_point(matrix, (Point){v->x, v->y}), control = affine_point(matrix, (Point){v->cx, v->cy});
    if (v->type == STBTT_vmove) {
      iso_outline_close(builder);
      iso_outline_move(builder, to);
    }
    if (v->type == STBTT_vline) iso_outline_line(builder, to);
    if (v->type == STBTT_vcurve) iso_outline_conic(builder, control, to, 1);
    if (v->type == STBTT_vcubic) iso_outline_cubic(builder, control, affine_point(matrix, (Point){v->cx1, v->cy1}), to);
  }
  iso_outline_close(builder);
  free(vertices);
}

// True when the contours are in order and every flag and coordinate lies within the glyph's bytes.
static bool simple_glyph_is_whole(Bytes data) {
  enum { X_SHORT = 2, Y_SHORT = 4, REPEAT = 8, X_SAME = 16, Y_SAME = 32 };
  uint32_t contours = read_u16(data, 0), points = 0;
  for (uint32_t i = 0; i < contours; i++) {
    uint32_t end = read_u16(data, 10 + 2 * i) + 1;
    if (end <= points) return false;
    points = end;
  }
  uint32_t at = 12 + 2 * contours + read_u16(data, 10 + 2 * contours), coordinate_bytes = 0;
  while (points && at < data.size) {
    uint32_t flags = read_u8(data, at++), run = flags & REPEAT ? 1 + read_u8(data, at++) : 1;
    if (run > points) run = points;
    coordinate_bytes += run * ((flags & X_SHORT  ? 1U
                                : flags & X_SAME ? 0
                                                 : 2) +
                               (flags & Y_SHORT  ? 1U
                                : flags & Y_SAME ? 0
                                                 : 2));
    points -= run;
  }
  return !points && at + coordinate_bytes <= data.size;
}

static Bytes glyph_bytes(const GlyphReader *reader, uint32_t glyph) {
  if (glyph >= (uint32_t)reader->info.numGlyphs) return (Bytes){0};
  bool wide = reader->info.indexToLocFormat;
  uint32_t start = wide ? read_u32(reader->loca, 4 * glyph) : 2 * read_u16(reader->loca, 2 * glyph);
  uint32_t end = wide ? read_u32(reader->loca, 4 * glyph + 4) : 2 * read_u16(reader->loca, 2 * glyph + 2);
  return bytes_range(reader->glyf, start, end - start);
}

// Composites are put together here: stb recurses without limit, and applies a component's scale twice.
static void read_truetype(const GlyphReader *reader, uint32_t glyph, const Affine *matrix, OutlineBuilder *builder,
                          int *budget) {
  enum { WORDS = 1, OFFSET = 2, SCALE = 8, MORE = 32, XY_SCALE = 64, MATRIX = 128, SCALED_OFFSET = 0x800 };
  Bytes data = glyph_bytes(reader, glyph);
  if (read_i16(data, 0) >= 0) {
    if (simple_glyph_is_whole(data)) read_with_stb(reader, glyph, matrix, builder);
    return;
  }
  for (uint32_t at = 10, flags = MORE; flags & MORE && at < data.size && (*budget)-- > 0;) {
    flags = read_u16(data, at);
    uint32_t component = read_u16(data, at + 2);
    Point offset = flags & WORDS ? (Point){read_i16(data, at + 4), read_i16(data, at + 6)}
                                 : (Point){(int8_t)read_u8(data, at + 4), (int8_t)read_u8(data, at + 5)};
    at += flags & WORDS ? 8 : 6;
    double m[4] = {1, 0, 0, 1};
    int step = flags & MATRIX ? 1 : flags & XY_SCALE ? 3 : 4;
    for (int i = 0; i < 4 && flags & (SCALE | XY_SCALE | MATRIX); i += step, at += 2)
      m[i] = read_i16(data, at) / 16384.0;
    Affine place = {m[0], m[1], m[2], step == 4 ? m[0] : m[3], 0, 0};
    if (flags & SCALED_OFFSET) offset = affine_vector(&place, offset);
    if (flags & OFFSET) {
      place.e = offset.x;
      place.f = offset.y;
    }
    place = affine_compose(matrix, &place);
    if (component != glyph) read_truetype(reader, component, &place, builder, budget);
  }
}

void iso_glyph_reader_read(const GlyphReader *reader, uint32_t glyph, const Affine *matrix, OutlineBuilder *builder) {
  int budget = MOST_COMPONENTS;
  if (reader->glyf.size)
    read_truetype(reader, glyph, matrix, builder, &budget);
  else
    read_with_stb(reader, glyph, matrix, builder);
}
