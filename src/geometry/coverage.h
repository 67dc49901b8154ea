// An outline's exact coverage of a square filter, worked out on the CPU. It needs no GPU program and no render target,
// whose first use would cost more than a page of glyphs does here.
#pragma once

#include "geometry/outline.h"

#define WIDEST_COVERAGE_FILTER 4 // texels

typedef struct Coverage {
  ARRAY(uint32_t) areas; // scratch
  uint32_t stride, rows; // in texels
  uint32_t filter;       // its width, in texels
} Coverage;

// A byte for each texel, valid until the next call; NULL when memory has run out. The filter of texel (x, y) ends at
// (x + 1, y + 1). The mapped outline's bounds must keep one texel from the near sides, and `filter` + 1 from the far.
const uint8_t *iso_outline_coverage(Coverage *coverage, const Outline *outline, const Affine *to_texels);
