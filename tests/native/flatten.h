// Outlines as many short lines, by the curves' textbook formulas: the tests' independent view of geometry.
#pragma once

#include "geometry/outline.h"

typedef struct Line {
  Point from, to;
} Line;

typedef ARRAY(Line) Lines;

// Every subpath is closed, as for filling. The caller frees the array.
Lines flatten(const Outline *outline, int lines_per_curve);
