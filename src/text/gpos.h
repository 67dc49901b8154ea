// What kerning and marks share of the GPOS table: its lookups, and its sets and classes of glyphs.
#pragma once

#include "core/array.h"
#include "text/sfnt.h"

#define ANY_SCRIPT 0

typedef ARRAY(Bytes) Lookups;

// Adds those lookups of a feature, in a script's default language, that are not there yet. False when memory has
// run out.
bool iso_gpos_collect(Lookups *lookups, Bytes gpos, uint32_t script, uint32_t feature);

uint32_t iso_gpos_subtable_count(Bytes lookup);
// With any extension unwrapped. Empty unless it is of this type.
Bytes iso_gpos_subtable(Bytes lookup, uint32_t index, uint32_t type);

// Negative when the glyph is not covered.
int32_t iso_gpos_coverage(Bytes coverage, uint32_t glyph);
uint32_t iso_gpos_class(Bytes classes, uint32_t glyph);
