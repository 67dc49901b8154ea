// build: hot
// Small glyphs come from the atlas; large ones are outlines like any path's. Phrases and blurs are rasters.
#include "draw/emit_text.h"

// How far a bake may stretch an atlas entry, and so its antialiasing.
#define MOST_STRETCH 1.15
// Smaller text, in pixels, shares the entries of this size. Its ink is under a hundredth of a pixel a glyph.
#define SMALLEST_ATLAS_EM 0.125

// Returns the first glyph that the atlas cannot hold, or `end`.
static const PlacedGlyph *emit_from_atlas(Pen *pen, const PlacedGlyph *glyph, const PlacedGlyph *end,
                                          const Affine *from_ems, double em, bool all_in_view) {
  Tools *tools = pen->tools;
  float atlas_em = stepped_em(greater(em, SMALLEST_ATLAS_EM), ATLAS_STEP_BITS);
  double ems_per_texel = 1.0 / (atlas_em * atlas_oversampling(atlas_em));
  const Affine m = *from_ems;
  Point axis = {m.a * ems_per_texel, m.b * ems_per_texel};
  Quad quad = {.f = {0, 0, (float)axis.x, (float)axis.y},
               .color = pen->color,
               .meta = pen_meta(pen, KIND_GLYPH, affine_determinant(&m) < 0 ? PART_MIRRORED : 0)};
  if (pen->writer->is_bake) {
    pen->writer->uses_glyph_atlas = true;
    writer_limit_scale(pen->writer, lesser(atlas_em / (em * MOST_STRETCH), 1), atlas_em * MOST_STRETCH / em);
  }
  uint32_t room = (uint32_t)(end - glyph);
  Quad *out = pen_add_quads(pen, room, FEATURE_GLYPH);
  if (!out) return end;
  for (; glyph < end; glyph++) {
    const AtlasGlyph *entry = atlas_glyph(tools, &tools->atlas, glyph->outline, atlas_em);
    if (!entry) break;
    Point corner =
        affine_point(&m, (Point){glyph->x + entry->left * ems_per_texel, glyph->y + entry->top * ems_per_texel});
    if (!all_in_view) {
      double reach = (int32_t)((entry->size >> 16) + (entry->size & 0xffff)) * (fabs(axis.x) + fabs(axis.y));
      if (!box_overlaps(pen->cull, box_around(corner, reach, reach))) continue;
    }
    *out++ = (Quad){.u = {bits_of(corner.x), bits_of(corner.y), quad.u[2], quad.u[3], entry->place, entry->size},
                    quad.color,
                    quad.meta};
    room--;
  }
  pen_return_quads(pen, room);
  return glyph;
}

void iso_emit_text(Pen *pen, const Item *item) {
  const TextRun *run = item->object;
  const double *g = item->g;
  const Affine *m = &pen->matrix;
  Point origin = affine_point(m, (Point){g[0], g[1]});
  Affine from_ems = {m->a * g[2], m->b * g[2], m->c * g[3], m->d * g[3], origin.x, origin.y};
  Box bounds = affine_box(&from_ems, run->bounds);
  if (!run->count || !iso_pen_prepare(pen, item, bounds)) return;
  if (run->sine != 0 || run->cosine != 1) iso_turn_run(run, &from_ems);
  double em = (run->classic ? lesser(pen->scale, pen->writer->pixel_ratio) : pen->scale) * g[2];
  bool small = pen->similar && pen->filter_width == 1 && run->blur == 0 &&
               (em <= LARGEST_UPRIGHT_EM || (em <= LARGEST_TURNED_EM && !affine_keeps_axes(&from_ems)));
  for (const PlacedGlyph *glyph = run->glyphs, *end = glyph + run->count; glyph < end; glyph++) {
    if (small && glyph->outline->numbers)
      glyph = emit_from_atlas(pen, glyph, end, &from_ems, em, box_contains(pen->cull, bounds));
    if (glyph == end) break;
    iso_emit_glyph(pen, item, &from_ems, glyph);
  }
}
