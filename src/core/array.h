// Growable arrays that keep their memory when cleared, so that a steady frame allocates nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct RawArray {
  void *items;
  uint32_t count, capacity;
} RawArray;

// All zeros is an empty array.
#define ARRAY(T)                \
  union {                       \
    struct {                    \
      T *items;                 \
      uint32_t count, capacity; \
    };                          \
    RawArray raw;               \
  }

bool iso_array_grow(RawArray *array, size_t item_size, uint64_t capacity);
// Gives memory back if the array is mostly empty.
void iso_array_trim(RawArray *array, size_t item_size);
void iso_array_free(RawArray *array);

static inline bool raw_array_reserve(RawArray *array, size_t item_size, uint32_t extra) {
  return (array->capacity - array->count >= extra && array->items) ||
         iso_array_grow(array, item_size, (uint64_t)array->count + extra);
}

static inline void *raw_array_add(RawArray *array, size_t item_size, uint32_t extra) {
  if (!raw_array_reserve(array, item_size, extra)) return NULL;
  array->count += extra;
  return (char *)array->items + (size_t)(array->count - extra) * item_size;
}

static inline void raw_array_swap(RawArray *a, RawArray *b) {
  RawArray spare = *a;
  *a = *b;
  *b = spare;
}

// Each of these is false or NULL when memory has run out, and then leaves the array as it was.
#define array_reserve(array, extra) raw_array_reserve(&(array)->raw, sizeof *(array)->items, (extra))
#define array_add(array, extra) \
  ((__typeof__((array)->items))raw_array_add(&(array)->raw, sizeof *(array)->items, (extra)))
#define array_push(array, ...) \
  (array_reserve((array), 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))
#define array_resize(array, size) ((array)->count = 0, array_add((array), (size)))

#define array_last(array) (&(array)->items[(array)->count - 1])
#define array_swap(a, b) raw_array_swap(&(a)->raw, &(b)->raw)
#define array_trim(array) iso_array_trim(&(array)->raw, sizeof *(array)->items)
#define array_free(array) iso_array_free(&(array)->raw)
#define array_each(item, array) \
  for (__typeof__((array)->items + 0) item = (array)->items; item && item < (array)->items + (array)->count; item++)

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof *(fixed))
