#include "core/array.h"

#include <stdlib.h>

#define LARGEST_ARRAY_BYTES ((uint64_t)1 << 30)
// WebAssembly memory never shrinks, so large arrays grow in smaller steps.
#define LARGE_ARRAY_BYTES ((uint64_t)1 << 22)
// Larger items get no room to spare at first, since most of a small list's arrays never have a second.
#define SMALL_ITEM_BYTES 32

bool iso_array_grow(RawArray *array, size_t item_size, uint64_t capacity) {
  if (capacity * item_size > LARGEST_ARRAY_BYTES) return false;
  capacity +=
      capacity / (capacity * item_size > LARGE_ARRAY_BYTES ? 8 : 2) + (item_size > SMALL_ITEM_BYTES ? !capacity : 4);
  void *items = realloc(array->items, (size_t)capacity * item_size);
  if (!items) return false;
  array->items = items;
  array->capacity = (uint32_t)capacity;
  return true;
}

void iso_array_trim(RawArray *array, size_t item_size) {
  if (array->capacity > 4 * (uint64_t)array->count + 16) iso_array_grow(array, item_size, array->count);
}

void iso_array_free(RawArray *array) {
  free(array->items);
  *array = (RawArray){0};
}
