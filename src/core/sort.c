// build: hot
#include "core/sort.h"

#define FEW_ENTRIES 24

static void insertion_sort(SortEntry *entries, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    SortEntry entry = entries[i];
    uint32_t at = i;
    for (; at && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
    entries[at] = entry;
  }
}

bool iso_sort(Sorter *sorter) {
  uint32_t count = sorter->entries.count;
  if (count <= FEW_ENTRIES) {
    insertion_sort(sorter->entries.items, count);
    return true;
  }
  if (!array_resize(&sorter->spare, count)) return false;
  uint32_t varying_bits = 0;
  for (uint32_t i = 1; i < count; i++) varying_bits |= sorter->entries.items[i].key ^ sorter->entries.items[0].key;

  // One counting pass for each byte of the keys that varies, and only over the bits of it that do.
  for (uint32_t shift = 0; shift < 32; shift += 8) {
    uint32_t mask = varying_bits >> shift & 255, starts[256];
    if (!mask) continue;
    const SortEntry *from = sorter->entries.items;
    SortEntry *to = sorter->spare.items;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) starts[from[i].key >> shift & mask]++;
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
      total += starts[digit];
      starts[digit] = total - starts[digit];
    }
    for (uint32_t i = 0; i < count; i++) to[starts[from[i].key >> shift & mask]++] = from[i];
    array_swap(&sorter->entries, &sorter->spare);
  }
  return true;
}

void iso_sorter_free(Sorter *sorter) {
  array_free(&sorter->entries);
  array_free(&sorter->spare);
}
