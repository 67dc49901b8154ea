// Drops the points of a long line that change no pixel, so that stroking it costs what its picture does.
#pragma once

#include "geometry/outline.h"

// Adds `outline`, mapped by `matrix`, to `out`, with stretches of straight segments simplified. `pixel` is the size of
// one after the map. With `round` the result is for a round pen: the turns that remain need not be the line's own, and
// scribbles end `inset` short of their tips. Returns the share of points that lay in scribbles, which go back and forth
// within a sliver of a pixel. Points that stay to one side of `region` become a chord, and do not count.
double iso_thin_outline(const Outline *outline, const Affine *matrix, Box region, double pixel, bool round,
                        double inset, OutlineBuilder *out);
