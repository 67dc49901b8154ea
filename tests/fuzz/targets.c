// libFuzzer's entry point for every parser. FUZZ_TARGET names the one to run; tests/fuzz/run.mjs has the seeds.
#include "glsl/snippet.h"
#include "glsl/spirv.h"
#include "image/aseprite.h"
#include "image/png.h"
#include "isoline.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Files may rightly be far larger, but composing them would only slow the search.
#define MOST_COMPOSED_PIXELS 65536

static void ignore(void *user, const char *code, const char *message) {
  (void)user;
  if (!*code || !*message) abort();
}

// There is no GL context, so frames are built whole and then go nowhere.
static iso_draw *open_draw(void) {
  iso_draw *draw = iso_create(&(iso_options){.on_error = ignore});
  iso_context_lost(draw);
  iso_resize(draw, 128, 128, 128, 128, 1);
  return draw;
}

static char *as_string(const uint8_t *data, size_t size) {
  char *text = calloc(size + 1, 1);
  if (!text) abort();
  return memcpy(text, data, size);
}

static void aseprite(const uint8_t *data, size_t size) {
  Aseprite file = {0};
  bool small = iso_aseprite_open(&file, data, size) && (double)file.width * file.height <= MOST_COMPOSED_PIXELS;
  for (uint32_t frame = 0; small && frame < file.frame_count && frame < 4; frame++) iso_aseprite_compose(&file, frame);
  iso_aseprite_close(&file);
}

// Without this, nearly every change would be refused for its checksum and reach nothing else.
static void mend_checksums(uint8_t *file, size_t size) {
  for (size_t at = 8, length; at + 12 <= size; at += length + 12) {
    length = (size_t)file[at] << 24 | (size_t)file[at + 1] << 16 | (size_t)file[at + 2] << 8 | file[at + 3];
    if (length > size - at - 12) return;
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (length + 4); bit++)
      crc = crc >> 1 ^ ((crc ^ file[at + 4 + bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    for (size_t i = 0; i < 4; i++) file[at + 8 + length + i] = (uint8_t)(~crc >> (24 - 8 * i));
  }
}

static void png(const uint8_t *data, size_t size) {
  uint8_t *file = memcpy(malloc(size + !size), data, size);
  mend_checksums(file, size);
  Png image = {0};
  if (iso_decode_png(&image, file, size) && !image.rgba) abort();
  free(image.rgba);
  free(file);
}

static void font(const uint8_t *data, size_t size) {
  iso_draw *draw = open_draw();
  iso_font loaded = iso_load_font(draw, data, size, "input");
  iso_set_font(draw, loaded);
  iso_begin_frame(draw);
  for (int stroke = 0; loaded && stroke < 2; stroke++) {
    iso_set(draw, ISO_TEXT_STROKE, stroke);
    iso_set(draw, ISO_FONT_SIZE, 16 + 24 * stroke);
    iso_text(draw, "AVTo e\xcc\x81\nx\xcc\xa3\xcc\x81 \xc3\x85g\xf0\x9d\x90\x80", 0, 0);
  }
  iso_end_frame(draw);
  iso_destroy(draw);
}

static void markup(const uint8_t *data, size_t size) {
  static uint8_t inter[1 << 20];
  static iso_draw *draw;
  if (!draw) {
    FILE *file = fopen("node_modules/@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf", "rb");
    draw = open_draw();
    if (!file || !iso_load_font(draw, inter, fread(inter, 1, sizeof inter, file), "Inter") || fclose(file)) abort();
  }
  char *text = as_string(data, size);
  iso_begin_frame(draw);
  iso_set(draw, ISO_WRAP_WIDTH, (double)(size % 4 * 30));
  iso_set(draw, ISO_MAX_LINES, (double)(size % 3));
  iso_set(draw, ISO_VISIBLE_CHARACTERS, size % 5 ? INFINITY : 7);
  iso_markup(draw, text, 0, 0, 1);
  iso_text_on_path(draw, text, true, &(iso_path){(double[]){ISO_MOVE_TO, 0, 0, ISO_LINE_TO, 99, 99}, 6, 0}, 0, 1);
  const iso_text_metrics *metrics = iso_measure_text(draw, text, true);
  if (metrics) iso_text_caret(metrics, iso_text_index_at(metrics, 20, 20));
  iso_end_frame(draw);
  free(text);
}

static void glsl(const uint8_t *data, size_t size) {
  char *text = as_string(data, size);
  Pool pool = {0};
  TextBuffer for_glslang = {0};
  Snippet *snippet = iso_snippet_create(&pool, SNIPPET_SHADER, text);
  if (snippet && snippet->needs_compiler) iso_write_glsl450(&for_glslang, SNIPPET_SHADER, text, size % 2);
  // A compiler's log quotes the user's text.
  if (snippet) iso_snippet_add_log(snippet, text);
  release(snippet);
  array_free(&for_glslang.chars);
  iso_pool_free(&pool);
  free(text);
}

static void spirv(const uint8_t *data, size_t size) {
  void *words = as_string(data, size);
  TextBuffer out = {0};
  iso_spirv_to_glsl(words, (uint32_t)(size / 4), &out);
  array_free(&out.chars);
  free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const struct {
    const char *name;
    void (*run)(const uint8_t *data, size_t size);
  } targets[] = {{"aseprite", aseprite}, {"png", png},   {"font", font},
                 {"markup", markup},     {"glsl", glsl}, {"spirv", spirv}};
  const char *name = getenv("FUZZ_TARGET");
  for (size_t i = 0; name && i < COUNT_OF(targets); i++) {
    if (strcmp(name, targets[i].name) != 0) continue;
    targets[i].run(data, size);
    return 0;
  }
  abort();
}
