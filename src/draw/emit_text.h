// The route of glyphs that are painted on the CPU.
#pragma once

#include "draw/emit.h"

// What all rasters of one run share.
typedef struct RasterPlan {
  Raster raster;
  const Affine *from_ems;
  Point axis;  // one texel along x, in pixels
  double down; // -1 if mirrored
} RasterPlan;

// Text of more than `largest_em` pixels is magnified.
NOINLINE void iso_plan_rasters(Pen *pen, const TextRun *run, const Affine *from_ems, double largest_em,
                               RasterPlan *plan);
NOINLINE void iso_emit_raster(Pen *pen, const RasterPlan *plan, const PlacedGlyph *glyph);
