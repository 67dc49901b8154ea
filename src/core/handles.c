#include "core/handles.h"

// 30 bits in all, so that a handle is a small integer in JavaScript.
#define INDEX_BITS 20
#define INDEX_MASK ((1U << INDEX_BITS) - 1)
_Static_assert(MOST_HANDLES == INDEX_MASK, "a handle holds its slot's number");
#define GENERATION_MASK 0x3ffU

uint32_t iso_handle_create(Handles *handles, HandleKind kind, void *object) {
  if (!object) return 0;
  uint32_t number = handles->first_free;
  if (number) {
    handles->first_free = handles->slots.items[number - 1].next_free;
  } else if (handles->slots.count < MOST_HANDLES && array_push(&handles->slots, (HandleSlot){0})) {
    number = handles->slots.count;
  } else {
    release(object);
    return 0;
  }
  HandleSlot *slot = &handles->slots.items[number - 1];
  *slot = (HandleSlot){object, 0, slot->generation, (uint16_t)kind};
  return (uint32_t)slot->generation << INDEX_BITS | number;
}

void *iso_handle_find(const Handles *handles, HandleKind kind, uint32_t handle) {
  uint32_t index = (handle & INDEX_MASK) - 1;
  if (index >= handles->slots.count) return NULL;
  const HandleSlot *slot = &handles->slots.items[index];
  return slot->kind == kind && slot->generation == handle >> INDEX_BITS ? slot->object : NULL;
}

void iso_handle_destroy(Handles *handles, HandleKind kind, uint32_t handle) {
  void *object = iso_handle_find(handles, kind, handle);
  if (!object) return;
  uint32_t number = handle & INDEX_MASK;
  HandleSlot *slot = &handles->slots.items[number - 1];
  *slot = (HandleSlot){.generation = (slot->generation + 1) & GENERATION_MASK};
  *(handles->first_free ? &handles->slots.items[handles->last_free - 1].next_free : &handles->first_free) = number;
  handles->last_free = number;
  release(object);
}

void iso_handles_free(Handles *handles) {
  array_each (slot, &handles->slots) release(slot->object);
  array_free(&handles->slots);
}
