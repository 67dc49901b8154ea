// Cuts an outline into dashes by SVG's rules.
#pragma once

#include "geometry/outline.h"

typedef struct DashPattern {
  Ref ref;
  double period, inked; // the sum of all lengths, and of those that are drawn
  uint32_t count;       // even
  double lengths[];
} DashPattern;

typedef struct Dashing {
  const DashPattern *pattern;
  double offset;
  double tolerance;
  Box region; // dashes outside it are only counted
} Dashing;

#define MOST_DASHES 1000000

// Adds the dashes of `outline`, mapped by `matrix`, to `out`. False when more than MOST_DASHES are in the region.
bool iso_dash_outline(const Dashing *dashing, const Outline *outline, const Affine *matrix, OutlineBuilder *out);
