#include "gpu/uniform_set.h"

#include <string.h>

static void finalize_set(void *object) {
  UniformSet *set = object;
  for (uint32_t i = 0; i < set->count; i++) release(set->values[i].texture);
}

UniformSet *iso_uniforms_with(Pool *pool, const UniformSet *base, const UniformValue *values, uint32_t count) {
  uint32_t base_count = base ? base->count : 0, total = base_count + count;
  size_t header = sizeof(UniformSet) + total * sizeof(UniformValue), numbers = 0;
  for (uint32_t i = 0; i < total; i++) numbers += (i < base_count ? base->values[i] : values[i - base_count]).count;
  UniformSet *set = iso_ref_create(pool, header + numbers * sizeof(double), finalize_set);
  if (!set) return NULL;

  double *storage = (double *)((char *)set + header);
  for (uint32_t i = 0; i < total; i++) {
    UniformValue value = i < base_count ? base->values[i] : values[i - base_count];
    if (i < base_count && uniform_named(values, count, value.name_hash)) continue;
    if (value.count) value.numbers = memcpy(storage, value.numbers, value.count * sizeof(double));
    storage += value.count;
    retain(value.texture);
    set->values[set->count++] = value;
  }
  return set;
}
