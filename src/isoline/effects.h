// Part of isoline.h: isolated groups.
#pragma once

#include "settings.h"

// The draws in between are composited once, as one object.
ISO_API bool iso_begin_isolate(iso_draw *draw, double opacity, iso_blend blend);
ISO_API void iso_end_isolate(iso_draw *draw);
