// Outlines from a CFF table: Type 2 charstrings, in fonts keyed by name or by CID.
#pragma once

#include "geometry/outline.h"
#include "text/sfnt.h"

// All but `table` are parts of it. An INDEX, CFF's kind of array, reaches to the table's end.
typedef struct Cff {
  Bytes table, top_dict, charstrings, global_routines;
} Cff;

// False when the table holds no charstrings that can be read.
bool iso_cff_open(Cff *cff, Bytes table);
// Adds a glyph's contours, mapped from font units by `matrix`. False when the glyph is damaged.
bool iso_cff_read(const Cff *cff, uint32_t glyph, const Affine *matrix, OutlineBuilder *builder);
