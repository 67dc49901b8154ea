// build: hot
// Small glyphs come from the atlas, and large ones are outlines like any path's. Phrases and blurs are rasters.
#include "draw/emit_text.h"

// How far a bake may stretch an atlas entry, and so its antialiasing.
#define MOST_STRETCH 1.15
// Smaller text, in pixels, shares the entries of this size. Its ink is under a hundredth of a pixel a glyph.
#define SMALLEST_ATLAS_EM 0.125

NOINLINE static void fill_glyph(Pen *pen, const PlacedGlyph *glyph, const Affine *from_ems) {
  Affine to_pixels = *from_ems;
  Point origin = affine_point(from_ems, (Point){glyph->x, glyph->y});
  to_pixels.e = origin.x;
  to_pixels.f = origin.y;
  iso_fill_outline(pen, glyph->outline, &to_pixels, false, true);
}

// Returns the first glyph that the atlas cannot hold, or `end`. With a `near` box, it skips origins outside that.
static const PlacedGlyph *emit_from_atlas(Pen *pen, const PlacedGlyph *glyph, const PlacedGlyph *end,
                                          const Affine *from_ems, float atlas_em, const Box *near) {
  Tools *tools = pen->tools;
  double ems_per_texel = 1.0 / (atlas_em * GLYPH_OVERSAMPLING);
  Quad quad = {.f = {0, 0, (float)(from_ems->a * ems_per_texel), (float)(from_ems->b * ems_per_texel)},
               .color = pen->color,
               .meta = pen_meta(pen, KIND_GLYPH, affine_determinant(from_ems) < 0 ? PART_MIRRORED : 0)};
  const Affine m = *from_ems;
  uint32_t room = (uint32_t)(end - glyph);
  Quad *out = pen_add_quads(pen, room, FEATURE_GLYPH);
  if (!out) return end;
  for (; glyph < end; glyph++) {
    if (near && glyph->outline->numbers && box_extent(glyph->outline->bounds) < 2 &&
        !box_overlaps(*near, box_of_point(affine_point(&m, (Point){glyph->x, glyph->y}))))
      continue;
    const AtlasGlyph *entry = atlas_glyph(tools, &tools->atlas, glyph->outline, atlas_em);
    if (!entry) break;
    Point corner =
        affine_point(&m, (Point){glyph->x + entry->left * ems_per_texel, glyph->y + entry->top * ems_per_texel});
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
  Affine from_ems = affine_compose(&pen->matrix, &(Affine){g[2], 0, 0, g[3], g[0], g[1]});
  Box bounds = affine_box(&from_ems, run->bounds);
  if (!run->count || !iso_pen_prepare(pen, item, bounds)) return;
  if (run->sine != 0 || run->cosine != 1)
    from_ems = affine_compose(&from_ems, &(Affine){run->cosine, run->sine, -run->sine, run->cosine, 0, 0});
  double largest_em = run->classic ? g[2] * pen->writer->pixel_ratio : INFINITY;
  double em = lesser(pen->scale * g[2], largest_em);
  bool blurred = run->blur > 0, small = pen->similar && pen->filter_width == 1 && em <= LARGEST_ATLAS_EM && !blurred;
  float atlas_em = atlas_em_for(greater(em, SMALLEST_ATLAS_EM));
  if (small) {
    pen->writer->uses_glyph_atlas = true;
    writer_limit_scale(pen->writer, lesser(atlas_em / (em * MOST_STRETCH), 1), atlas_em * MOST_STRETCH / em);
  }
  Box near = box_grown(pen->cull, 4 * pen->scale * g[2]);
  RasterPlan plan;
  plan.from_ems = NULL;
  for (const PlacedGlyph *glyph = run->glyphs, *end = glyph + run->count; glyph < end; glyph++) {
    if (small && glyph->outline->numbers)
      glyph = emit_from_atlas(pen, glyph, end, &from_ems, atlas_em, box_contains(pen->cull, bounds) ? NULL : &near);
    if (glyph == end) break;
    if (glyph->outline->numbers && !blurred && !run->classic) {
      fill_glyph(pen, glyph, &from_ems);
      continue;
    }
    if (!plan.from_ems) iso_plan_rasters(pen, run, &from_ems, largest_em, &plan);
    iso_emit_raster(pen, &plan, glyph);
  }
}
