// Small glyphs come from the atlas; the others are outlines like any path's.
// build: hot
#include "draw/emit.h"

// How far a bake may stretch an atlas entry, and so its antialiasing.
#define MOST_STRETCH 1.15
// Smaller text, in pixels, shares the entries of this size. Its ink is under a hundredth of a pixel a glyph.
#define SMALLEST_ATLAS_EM 0.125

NOINLINE static void fill_glyph(Pen *pen, const PlacedGlyph *glyph, const Affine *from_ems) {
  Affine to_pixels = affine_compose(from_ems, &(Affine){1, 0, 0, 1, glyph->x, glyph->y});
  iso_fill_outline(pen, glyph->outline, &to_pixels, false, true);
}

// Returns how many glyphs it dealt with before one found no room.
static uint32_t emit_from_atlas(Pen *pen, const TextRun *run, const Affine *from_ems, double em, bool all_in_view) {
  Tools *tools = pen->tools;
  float atlas_em = atlas_em_for(greater(em, SMALLEST_ATLAS_EM));
  double ems_per_texel = 1.0 / (atlas_em * GLYPH_OVERSAMPLING);
  Quad quad = {.f = {0, 0, (float)(from_ems->a * ems_per_texel), (float)(from_ems->b * ems_per_texel)},
               .color = pen->color,
               .meta = pen_meta(pen, KIND_GLYPH, affine_determinant(from_ems) < 0 ? PART_MIRRORED : 0)};
  Box near = box_grown(pen->cull, 2 * LARGEST_ATLAS_EM + 64);
  pen->writer->uses_glyph_atlas = true;
  writer_limit_scale(pen->writer, lesser(atlas_em / (em * MOST_STRETCH), 1), atlas_em * MOST_STRETCH / em);

  const Affine m = *from_ems;
  Quad *out = pen_add_quads(pen, run->count, FEATURE_GLYPH), *end = out ? out + run->count : NULL;
  const PlacedGlyph *glyph = run->glyphs;
  for (uint32_t left = out ? run->count : 0; left; left--, glyph++) {
    if (!all_in_view && !box_overlaps(near, box_of_point(affine_point(&m, (Point){glyph->x, glyph->y})))) continue;
    const AtlasGlyph *entry = atlas_glyph(tools, &tools->atlas, glyph->outline, atlas_em);
    if (!entry) break;
    Point corner =
        affine_point(&m, (Point){glyph->x + entry->left * ems_per_texel, glyph->y + entry->top * ems_per_texel});
    *out++ = (Quad){.u = {bits_of(corner.x), bits_of(corner.y), quad.u[2], quad.u[3], entry->place, entry->size},
                    quad.color,
                    quad.meta};
  }
  pen_return_quads(pen, (uint32_t)(end - out));
  return (uint32_t)(glyph - run->glyphs);
}

void iso_emit_text(Pen *pen, const Item *item) {
  const TextRun *run = item->object;
  Affine from_ems = affine_compose(&pen->matrix, &(Affine){item->g[2], 0, 0, item->g[3], item->g[0], item->g[1]});
  Box bounds = affine_box(&from_ems, run->bounds);
  if (!run->count || !iso_pen_prepare(pen, item, bounds)) return;
  double em = pen->scale * item->g[2];
  bool small = pen->similar && pen->filter_width == 1 && em <= LARGEST_ATLAS_EM;
  uint32_t done = small ? emit_from_atlas(pen, run, &from_ems, em, box_contains(pen->cull, bounds)) : 0;
  for (uint32_t i = done; i < run->count; i++) fill_glyph(pen, &run->glyphs[i], &from_ems);
}
