// Cuts an outline into monotonic pieces for a grid of cells, so that a pixel need look only at the pieces near it.
// docs/architecture.md describes the method.
#pragma once

#include "geometry/outline.h"
#include "geometry/pieces.h"

// Each of these finishes the grid that the binner has begun, and is false when memory has run out.
bool iso_bin_outline(Binner *binner, const Outline *outline, const Affine *to_grid);
// Pieces with no inside. Open ends are lengthened by `overhang`, and unless that is negative, a subpath of
// no length is a dot.
bool iso_bin_centre_line(Binner *binner, const Outline *outline, const Affine *to_grid, double overhang);
