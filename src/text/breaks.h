// Where graphemes start (UAX 29) and where lines may break (UAX 14).
#pragma once

#include <stdint.h>

// Each tells of the place before a UTF-16 unit.
typedef enum BreakFlag {
  BREAK_GRAPHEME = 1,
  BREAK_ALLOWED = 2,   // a line may start here; only at a grapheme's start, and never at 0
  BREAK_MANDATORY = 4, // after LF, CR, CR LF, VT, FF, NEL, LS or PS; comes with BREAK_ALLOWED
  BREAK_DICTIONARY = 8 // between two graphemes of a script such as Thai, where only a dictionary knows the words' ends
} BreakFlag;

// Writes count + 1 sets of flags. The last has BREAK_GRAPHEME and BREAK_ALLOWED, and is mandatory only if the text
// ends in a newline. Takes linear time.
void iso_find_breaks(const uint16_t *units, uint32_t count, uint8_t *flags);
