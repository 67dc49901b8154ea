// Cuts an outline into monotonic quadratic pieces and sorts them into square cells, so that a pixel need look only at
// the pieces near it. docs/architecture.md describes the method.
#pragma once

#include "core/sort.h"
#include "geometry/outline.h"

// Grid units are about a pixel. Points are whole multiples of 1 / CELL_FIXED_ONE of a unit, so that every decision
// about a cut is exact. Cells are padded by one unit, which must hold half the antialiasing filter.
#define CELL_FIXED_BITS 10
#define CELL_FIXED_ONE (1 << CELL_FIXED_BITS)
#define LARGEST_GRID 65000 // units each way

enum { PIECE_STARTS_LEFT = 1, PIECE_ENDS_LEFT = 2 };

typedef struct Piece {
  uint32_t points[3]; // x | y << 16, from the padded cell's corner
  uint16_t flags;
  int16_t winding_after; // what the piece adds to the backdrop of every later cell in its row
} Piece;

typedef struct Binner {
  int32_t width, height; // in units
  int32_t cell_shift;    // a cell is 1 << cell_shift units wide
  int32_t columns, rows;
  ARRAY(Piece) pieces;
  Sorter order;               // key: row << 16 | column; index: into `pieces`
  ARRAY(int32_t) row_winding; // the backdrop of each row's first cell
  Point pen;
  bool winds, failed;
} Binner;

// Each of these is false when memory has run out. The grid is the box from (0, 0) to (width, height).
bool iso_binner_begin(Binner *binner, int32_t width, int32_t height, int32_t cell_shift);
// Bins the part of `outline`, mapped by `to_grid`, that lies in the grid.
bool iso_bin_outline(Binner *binner, const Outline *outline, const Affine *to_grid);
// The same as straight pieces with no inside. Open ends are lengthened by `overhang`, and with none, a subpath of no
// length is a dot.
bool iso_bin_centre_line(Binner *binner, const Outline *outline, const Affine *to_grid, double overhang);
void iso_binner_free(Binner *binner);
