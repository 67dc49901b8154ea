// The order of text that runs in both directions (UAX 9). An odd level runs from right to left.
#pragma once

#include "core/array.h"

#define BIDI_AUTOMATIC 2 // the direction of the first strong character, else left to right

typedef struct BidiChar {
  uint32_t unit, partner; // where it is in the text; for an opening bracket, how many places on it is closed
  uint8_t type;           // as resolved so far
  uint8_t class_at_unit;  // not of this character, but of the unit with this entry's index
} BidiChar;

// Working memory, kept between calls. All zeros is empty; free it with array_free.
typedef ARRAY(BidiChar) BidiScratch;

// Gives each UTF-16 unit of one paragraph its level. `direction` is 0, 1 or BIDI_AUTOMATIC. Returns the paragraph's
// level, or -1 when memory has run out. Tabs and the spaces before them or at the paragraph's end get that level;
// give it also to the spaces that end a wrapped line.
int iso_bidi_levels(BidiScratch *scratch, const uint16_t *units, uint32_t count, int direction, uint8_t *levels);

// Takes the levels of a line's pieces (units, graphemes or runs) in logical order, and writes their indices from
// left to right.
void iso_bidi_reorder(const uint8_t *levels, uint32_t count, uint32_t *order);
