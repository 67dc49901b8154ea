// Lays binned pieces out as the texels that shaders/cells.glsl reads.
//
// Each cell has one head texel, in a table by row and column. A texel is a piece's three points and a link word:
// the piece's flags in bits 0-1, a signed share of the cell's backdrop in bits 2-7, and above them the distance to
// the cell's next texel, or 0. A cell with no piece has a head with all its points at zero.
#pragma once

#include "core/texel.h"
#include "geometry/binner.h"

// A rectangle of cells; the far sides are exclusive.
typedef struct CellRect {
  int32_t column0, row0, column1, row1;
  uint32_t heads, stride; // the first head's texel, and texels from one row's heads to the next's
  bool solid;             // wholly inside the outline, so without texels
} CellRect;

typedef struct CellRects {
  ARRAY(CellRect) rects;
  ARRAY(uint32_t) reaching[2]; // the rectangles that end at the row above and at this one, left to right
} CellRects;

// Appends the heads of all cells, then the other texels. False when memory has run out.
bool iso_cells_write_dense(const Binner *binner, Texels *texels);

// Writes only cells near an edge, and describes them and the inside as rectangles.
bool iso_cells_write_sparse(const Binner *binner, bool even_odd, Texels *texels, CellRects *out);
void iso_cell_rects_free(CellRects *rects);

// The dense cells of a whole outline at one scale, which any similarity can place.
typedef struct CellGrid {
  Ref ref;
  struct CellGrid *older;
  double scale; // grid units per outline unit
  Point origin; // of the grid, in outline units
  int32_t width, height, cell_shift;
  uint32_t stream_serial, stream_texel; // where the texels were last copied to
  uint32_t count;
  Texel texels[];
} CellGrid;

// The grid of a kept outline at `scale`, made if need be. The outline holds its last few. NULL when memory has run out.
CellGrid *iso_outline_grid(Outline *outline, double scale, Binner *binner, Texels *scratch);

// A cell size that suits an outline which spans `extent` units.
int32_t iso_cell_shift_for(const Outline *outline, double extent);
