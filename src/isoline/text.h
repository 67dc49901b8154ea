// Part of isoline.h: drawing and measuring text.
#pragma once

#include "settings.h"
#include "shapes.h"

// Font 0 stands for the first font that was loaded, which the context keeps.
ISO_API bool iso_set_font(iso_draw *draw, iso_font font);
void iso_text(iso_draw *draw, const char *utf8, double x, double y);
ISO_API void iso_text_utf16(iso_draw *draw, const uint16_t *units, uint32_t count, double x, double y);
