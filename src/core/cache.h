// Holds counted objects under their users' keys for as long as they keep being used.
#pragma once

#include "core/map.h"
#include "core/ref.h"

// NULL for key 0, or one that is not held.
static inline void *cache_find(const Map *cache, uint64_t key, uint32_t frame) {
  const MapValue *found = key ? map_find(cache, key) : NULL;
  if (found) ((Ref *)found->pointer)->last_used = frame;
  return found ? found->pointer : NULL;
}

// Takes a reference of its own, unless the cache is full.
bool iso_cache_add(Map *cache, uint64_t key, void *object, uint32_t frame);
// Lets go of what has not been used lately, or of all.
void iso_cache_sweep(Map *cache, uint32_t frame, bool all);
