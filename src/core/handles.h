// Generational handles: a destroyed or mistaken handle finds nothing instead of another object.
#pragma once

#include "core/ref.h"

#define MOST_HANDLES 1048575U

typedef enum HandleKind {
  HANDLE_FONT = 1,
  HANDLE_SNIPPET,
  HANDLE_LIST,
  HANDLE_TARGET,
  HANDLE_MESH,
  HANDLE_MESH_SHADER,
  HANDLE_IMAGE,
  HANDLE_EFFECT
} HandleKind;

typedef struct HandleSlot {
  void *object;
  uint32_t next_free; // index + 1
  uint16_t generation, kind;
} HandleSlot;

typedef struct Handles {
  ARRAY(HandleSlot) slots;
  uint32_t first_free, last_free; // index + 1. Slots are reused oldest first, so generations come round slowly.
} Handles;

// Takes over the caller's reference. 0 when `object` is NULL or no handle is left.
uint32_t iso_handle_create(Handles *handles, HandleKind kind, void *object);
void *iso_handle_find(const Handles *handles, HandleKind kind, uint32_t handle);
// Drops the handle's reference. Does nothing to a stale handle.
void iso_handle_destroy(Handles *handles, HandleKind kind, uint32_t handle);
void iso_handles_free(Handles *handles);
