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
  bool failed;
} Binner;

// Bins the part of `outline`, mapped by `to_grid`, that lies in the box from (0, 0) to (width, height).
// False when memory has run out.
bool iso_bin_outline(Binner *binner, const Outline *outline, const Affine *to_grid, int32_t width, int32_t height,
                     int32_t cell_shift);
void iso_binner_free(Binner *binner);
