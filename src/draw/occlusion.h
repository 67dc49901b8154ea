// Drops quads that lie wholly under later opaque ones.
#pragma once

#include "draw/writer.h"

typedef struct Occlusion {
  ARRAY(uint64_t) covered; // a bit for each tile, row by row
} Occlusion;

// The stream must be in order. True if any quad was dropped.
bool iso_drop_hidden_quads(Writer *writer, Occlusion *occlusion);
