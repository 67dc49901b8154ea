// Drops the points of a long line that change no pixel, so that stroking it costs what its picture does.
#pragma once

#include "geometry/outline.h"

// Adds `outline`, mapped by `matrix`, to `out`, with stretches of straight segments simplified. `pixel` is the size of
// one after the map. With `any_order` the turns that remain need not be the line's own, which is right for round
// joins. Returns the share of points that lay in scribbles, which go back and forth within a sliver of a pixel.
double iso_thin_outline(const Outline *outline, const Affine *matrix, double pixel, bool any_order,
                        OutlineBuilder *out);
