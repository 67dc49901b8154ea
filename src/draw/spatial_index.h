// Finds the items that may touch a box, in their own order, whatever order they lie in.
#pragma once

#include "core/maths.h"
#include "core/sort.h"

#define INDEX_FAN_OUT 16
#define INDEX_LEVELS 8

typedef struct SpatialIndex {
  ARRAY(uint32_t) order; // items, with neighbours together; empty until built
  ARRAY(Box) nodes;      // level by level from the leaves; each bounds INDEX_FAN_OUT of the level below
  uint32_t level_starts[INDEX_LEVELS + 1], levels;
  ARRAY(uint64_t) found; // a bit for each item
} SpatialIndex;

typedef Box ItemBounds(const void *context, uint32_t item);

// False when memory has run out.
bool iso_index_build(SpatialIndex *index, uint32_t count, ItemBounds *bounds, const void *context, Sorter *sorter);
// Sets `found`: every item that touches `box`, and some that are only near one that does.
void iso_index_search(SpatialIndex *index, Box box);
void iso_index_free(SpatialIndex *index);
