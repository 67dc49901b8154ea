// Drops quads that lie wholly under later opaque ones, and trims large boxes that lie partly under them.
#pragma once

#include "draw/writer.h"

// The bits from `first` to before `end`, as far as a word has them.
static inline uint64_t span_bits(int32_t first, int32_t end) {
  first = int_clamp(first, 0, 64);
  end = int_clamp(end, 0, 64);
  return first < end ? UINT64_MAX >> (64 - (end - first)) << first : 0;
}

// The stream must be in order. True if any quad was dropped or trimmed.
bool iso_drop_hidden_quads(Writer *writer);
