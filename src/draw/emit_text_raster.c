// Glyphs from the raster atlas. One is cut into tiles, and only those in view are painted.
#include "draw/emit_text.h"

#define PART_RASTER 2      // of a glyph's quad
#define TILE 480           // texels
#define LARGEST_EM 0x1p20  // texels; text beyond is magnified
#define SMALLEST_EM 0.5    // pixels
#define WIDEST_BLUR_BOX 6  // texels
#define SHAPE_STEPS 4096.0 // to which unequal scales and skews are rounded
#define MOST_STRETCH 1.25  // in a bake

// Four steps to the octave, among them the usual font sizes.
static double em_step(double em) {
  union {
    float number;
    uint32_t bits;
  } size = {(float)clamp(em, SMALLEST_EM, LARGEST_EM)};
  size.bits = (size.bits + (1U << 20)) & ~((1U << 21) - 1);
  return size.number;
}

// Three passes of a box have this standard deviation, with the texels' own width and the filter between them.
static double blur_of_box(int32_t box) { return 0.5 * box; }

void iso_plan_rasters(Pen *pen, const TextRun *run, const Affine *from_ems, double largest_em, RasterPlan *plan) {
  // A quad can turn and mirror; unequal scale and skew are painted into the raster.
  const Affine *m = from_ems;
  double em = magnitude(m->a, m->b), determinant = affine_determinant(m);
  double skew = rint((m->a * m->c + m->b * m->d) / (em * em) * SHAPE_STEPS) / SHAPE_STEPS;
  double height = fabs(determinant) / (em * em);
  if (height > 0.1) height = rint(height * SHAPE_STEPS) / SHAPE_STEPS;
  // Small text has several texels to a pixel, each the mean of a pixel-sized box, so that it does not shimmer.
  double step = em_step(lesser(em, largest_em));
  int32_t box = step <= 24 ? 3 : step <= 96 ? 2 : 1, passes = 1;
  double scale = box > 1 ? step * box : 1.125 * step, blur = run->blur * scale;
  if (blur > 0.3 * box) {
    // A blur of a few texels hides them at any zoom.
    box = (int32_t)clamp(ceil(2 * blur), 2, WIDEST_BLUR_BOX);
    passes = 3;
    scale = blur_of_box(box) / run->blur;
  }
  writer_limit_scale(pen->writer, lesser(step / (em * MOST_STRETCH), 1),
                     em > largest_em || blur > WIDEST_BLUR_BOX ? INFINITY : greater(step * MOST_STRETCH / em, 1));
  plan->raster = (Raster){{scale, 0, scale * skew, scale * height, 0, 0}, .box = box, .passes = passes};
  plan->from_ems = from_ems;
  plan->axis = (Point){m->a / scale, m->b / scale};
  plan->down = determinant < 0 ? -1 : 1;
  pen->writer->uses_glyph_atlas = true;
}

void iso_emit_raster(Pen *pen, const RasterPlan *plan, const PlacedGlyph *glyph) {
  Raster raster = plan->raster;
  raster.source = glyph->outline;
  Point origin = affine_point(plan->from_ems, (Point){glyph->x, glyph->y}), axis = plan->axis;
  Affine to_pixels = {axis.x, axis.y, -plan->down * axis.y, plan->down * axis.x, origin.x, origin.y};
  Affine to_texels = affine_inverse(&to_pixels);
  // The passes read this many texels before each, and so move the picture half as far.
  int32_t margin = raster.passes * (raster.box - 1);
  Box ink = box_rounded_out(box_grown(affine_box(&raster.matrix, glyph->outline->bounds), 0.5 * margin + 1));
  Box seen = box_intersection(ink, affine_box(&to_texels, pen->cull));
  if (!box_has_area(seen)) return;
  uint32_t part = PART_RASTER | (plan->down < 0 ? PART_MIRRORED : 0);
  Point first = {ink.x0 + TILE * floor((seen.x0 - ink.x0) / TILE), ink.y0 + TILE * floor((seen.y0 - ink.y0) / TILE)};
  for (Point at = first; at.y < seen.y1;) {
    int32_t width = (int32_t)lesser(ink.x1 - at.x, TILE), height = (int32_t)lesser(ink.y1 - at.y, TILE);
    // A quad reaches to the centres of its outermost texels, which the next tile has too.
    raster.width = width + 1 + margin;
    raster.height = height + 1 + margin;
    raster.matrix.e = 0.5 + 0.5 * margin - at.x;
    raster.matrix.f = 0.5 + 0.5 * margin - at.y;
    const RasterEntry *entry = iso_raster_entry(&pen->tools->atlas.rasters, pen->tools->gpu, &raster);
    if (!entry) pen->writer->problem = "the atlas for text that the browser draws, and blurred text";
    Quad *quad = entry ? pen_add_quads(pen, 1, FEATURE_GLYPH | FEATURE_RASTER) : NULL;
    if (!quad) return;
    Point corner = affine_point(&to_pixels, at);
    *quad = (Quad){.f = {(float)corner.x, (float)corner.y, (float)axis.x, (float)axis.y},
                   .color = pen->color,
                   .meta = pen_meta(pen, KIND_GLYPH, part)};
    quad->u[4] = pack_pair(entry->x + (uint32_t)margin, entry->y + (uint32_t)margin);
    quad->u[5] = pack_pair((uint32_t)width, (uint32_t)height);
    at = at.x + TILE < seen.x1 ? (Point){at.x + TILE, at.y} : (Point){first.x, at.y + TILE};
  }
}
