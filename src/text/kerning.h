// Pair kerning from the GPOS `kern` feature, or from the older kern table.
#pragma once

#include "text/gpos.h"

typedef struct Kerning {
  Lookups lookups;
  uint32_t latin_count; // those for Latin text come first
  Bytes old_pairs;      // a format 0 subtable of the kern table
} Kerning;

// False when memory has run out.
bool iso_kerning_read(Kerning *kerning, Bytes file);
// What to add to the left glyph's advance, in font units. `latin` keeps other scripts' lookups out.
int32_t iso_kerning_between(const Kerning *kerning, uint32_t left, uint32_t right, bool latin);
