// Draws with a z may pass others that they do not touch, which changes no pixel and saves batches.
#pragma once

#include "draw/writer.h"

// The stream must be in paint order.
bool iso_needs_tiers(const Stream *stream);
// Gives each run its tier, and leaves their new order in the writer's sorter. False when memory has run out.
bool iso_sort_by_tier(Writer *writer);
