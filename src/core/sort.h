// A stable sort in linear time.
#pragma once

#include "core/array.h"

#include <string.h>

typedef struct SortEntry {
  uint32_t key, index;
} SortEntry;

typedef struct Sorter {
  ARRAY(SortEntry) entries, spare;
} Sorter;

// Orders `entries` by key. False when memory has run out.
bool iso_sort(Sorter *sorter);
void iso_sorter_free(Sorter *sorter);

// A key that orders as the number does.
static inline uint32_t sort_key_of(float number) {
  uint32_t bits;
  number += 0.0F; // -0 becomes 0
  memcpy(&bits, &number, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}
