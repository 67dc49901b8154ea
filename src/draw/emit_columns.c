// A thin, noisy series that runs from left to right. At each x its stroke is one unbroken stretch of y, so a column of
// pixels needs only where the ink starts and ends: one pass over the points, and each pixel shaded once.
// build: hot
#include "draw/emit.h"

#include <float.h>

#define SAMPLES 4 // across a pixel
#define QUAD_COLUMNS 16
#define LEAST_POINTS_PER_PIXEL 3
// The line must turn between up and down at this share of its points; a smooth one is better drawn from segments.
#define LEAST_TURNS 0.2
#define NUMBERS_PER_POINT 3
#define MOST_REACH (SAMPLES * WIDEST_LOOSE_LINE / 2)

typedef float Samples __attribute__((vector_size(16), aligned(4)));

// The least and the greatest y between each sample and the next.
typedef struct Envelope {
  float *tops, *bottoms;
  int32_t count;
  double origin; // in pixels, of the first sample
} Envelope;

// False unless the outline is one noisy series.
static bool gather(const Envelope *envelope, const Outline *outline, const Affine *to_pixels) {
  Affine m = affine_compose(&(Affine){SAMPLES, 0, 0, 1, -SAMPLES * envelope->origin, 0}, to_pixels);
  const double *at = outline->numbers, *end = at + outline->count;
  Point last = affine_point(&m, (Point){at[1], at[2]});
  int32_t index = (int32_t)clamp(floor(last.x), -1, envelope->count);
  double top = last.y, bottom = last.y, rise = 0, border = index < envelope->count ? index + 1.0 : INFINITY;
  uint32_t turns = 0;
  for (at += NUMBERS_PER_POINT; at < end; at += NUMBERS_PER_POINT) {
    if (at[0] != VERB_LINE) return false;
    Point p = affine_point(&m, (Point){at[1], at[2]});
    if (p.x < last.x) return false;
    turns += (p.y - last.y) * rise < 0;
    rise = p.y - last.y;
    while (p.x >= border) {
      double crossing = last.y + rise * (border - last.x) / (p.x - last.x);
      envelope->tops[index] = (float)lesser(top, crossing);
      envelope->bottoms[index] = (float)greater(bottom, crossing);
      top = bottom = crossing;
      border = ++index < envelope->count ? index + 1.0 : INFINITY;
    }
    top = lesser(top, p.y);
    bottom = greater(bottom, p.y);
    last = p;
  }
  envelope->tops[index] = (float)top;
  envelope->bottoms[index] = (float)bottom;
  return turns >= LEAST_TURNS * outline->count / NUMBERS_PER_POINT;
}

static inline Samples lowest(Samples a, Samples b) {
#ifdef __wasm_simd128__
  return (Samples)wasm_f32x4_pmin((v128_t)a, (v128_t)b);
#else
  return (Samples){fminf(a[0], b[0]), fminf(a[1], b[1]), fminf(a[2], b[2]), fminf(a[3], b[3])};
#endif
}

// Widens the envelope by the pen, whose height at each step from its centre is in `pen_heights`, for one quad.
static void write_quad(Pen *pen, const Envelope *envelope, int32_t first, Box box, const float *pen_heights,
                       int32_t reach) {
  uint32_t texel, columns = (uint32_t)(box.x1 - box.x0);
  Texel *texels = iso_writer_add_texels(pen->writer, 2 * columns, &texel);
  if (!texels) return;
  Samples none = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}, all_tops = none, all_bottoms = none;
  for (uint32_t column = 0; column < columns; column++, first += SAMPLES, texels += 2) {
    Samples tops = none, bottoms = none; // negated, so that the least serves for both
    for (int32_t step = -reach; step < reach; step++) {
      float height = pen_heights[step < 0 ? -1 - step : step];
      tops = lowest(tops, *(const Samples *)(envelope->tops + first + step) - height);
      bottoms = lowest(bottoms, -*(const Samples *)(envelope->bottoms + first + step) - height);
    }
    *(Samples *)texels[0].f = tops;
    *(Samples *)texels[1].f = -bottoms;
    all_tops = lowest(all_tops, tops);
    all_bottoms = lowest(all_bottoms, bottoms);
  }
  Box ink = {box.x0, INFINITY, box.x1, -INFINITY};
  for (int i = 0; i < SAMPLES; i++) ink = box_union(ink, (Box){box.x0, all_tops[i], box.x1, -all_bottoms[i]});
  ink = box_intersection(box_rounded_out(ink), box);
  Quad *quad = box_has_area(ink) ? pen_add_quads(pen, 1, FEATURE_COLUMNS) : NULL;
  if (!quad) return;
  *quad = (Quad){.f = {(float)ink.x0, (float)ink.y0, (float)ink.x1, (float)ink.y1},
                 .color = pen->color,
                 .meta = pen_meta(pen, KIND_FIELD, PART_COLUMNS)};
  quad->u[4] = texel;
}

bool iso_emit_columns(Pen *pen, const Outline *outline, double width) {
  Box bounds = affine_box(&pen->matrix, outline->bounds),
      area = box_rounded_out(box_intersection(box_grown(bounds, 0.5 * width + 1), pen->cull));
  if (pen->writer->is_bake || outline->count % NUMBERS_PER_POINT || !box_has_area(area) ||
      outline->count < LEAST_POINTS_PER_PIXEL * NUMBERS_PER_POINT * (bounds.x1 - bounds.x0))
    return false;
  int32_t columns = (int32_t)(area.x1 - area.x0), count = SAMPLES * columns + 2 * MOST_REACH;
  // Each side has one more entry, for all that lies beyond it.
  float *floats = (float *)array_resize(&pen->tools->texels, (uint32_t)count / 2 + 2);
  if (!floats) return false;
  Envelope envelope = {floats + 1, floats + count + 3, count, area.x0 + 0.5 / SAMPLES - 0.5 * WIDEST_LOOSE_LINE};
  for (int32_t i = 0; i < count; i++) envelope.bottoms[i] = -(envelope.tops[i] = 1e30F);
  if (!gather(&envelope, outline, &pen->matrix)) return false;

  // Where a line doubles back, every join but the round one is flat.
  float pen_heights[MOST_REACH];
  int32_t reach = int_clamp((int32_t)rint(0.5 * SAMPLES * width), 1, MOST_REACH);
  for (int32_t step = 0; step < reach; step++) {
    double across = (step + 0.5) / SAMPLES, height = sqrt(greater(0.25 * width * width - across * across, 0));
    pen_heights[step] = (float)(pen->style->line_join == ISO_JOIN_ROUND ? height : 0.3 * height);
  }
  for (int32_t column = 0; column < columns; column += QUAD_COLUMNS) {
    Box box = {area.x0 + column, area.y0, lesser(area.x0 + column + QUAD_COLUMNS, area.x1), area.y1};
    write_quad(pen, &envelope, MOST_REACH + SAMPLES * column, box, pen_heights, reach);
  }
  return true;
}
