// build: chunk fonts
// What the facade needs to know of a loaded font.
#include "draw/context.h"
#include "text/open_type.h"

// In font-file.ts.
void forget_font_face(const OpenType *tables);

static void on_free(const OpenType *tables) { forget_font_face(tables); }

// Writes the three metrics, the default, lightest and boldest weight, and a key if the browser may have to draw the
// font, else 0. forget_font_face gets that key once no list, frame or setting uses the font any more.
ISO_API bool iso_web_describe_font(iso_draw *draw, iso_font handle, double *numbers) {
  const Font *font = iso_find(draw, HANDLE_FONT, handle, "font");
  if (!font) return false;
  *(iso_font_metrics *)numbers = font->metrics;
  numbers[3] = font->weight;
  numbers[4] = font->lightest;
  numbers[5] = font->boldest;
  bool for_host = font->host_draws || font->host_shapes || font->lightest < font->boldest;
  numbers[6] = for_host ? (double)(uintptr_t)font->tables : 0;
  if (for_host) font->tables->on_free = on_free;
  return true;
}
