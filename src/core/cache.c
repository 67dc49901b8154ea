#include "core/cache.h"

#define IDLE_FRAMES 8
#define MOST_ENTRIES (1U << 17)

bool iso_cache_add(Map *cache, uint64_t key, void *object, uint32_t frame) {
  if (!key || !object || cache->count == MOST_ENTRIES || !iso_map_insert(cache, key, (MapValue){.pointer = object}))
    return false;
  ((Ref *)retain(object))->last_used = frame;
  return true;
}

void iso_cache_sweep(Map *cache, uint32_t frame, bool all) {
  if (!all && frame % IDLE_FRAMES) return;
  for (uint32_t i = 0; cache->count && i < cache->capacity;) {
    Ref *object = cache->slots[i].key ? cache->slots[i].value.pointer : NULL;
    if (object && (all || frame - object->last_used >= IDLE_FRAMES)) {
      release(object);
      iso_map_remove_slot(cache, i);
    } else {
      i++;
    }
  }
}
