#include "image_kit.h"

#include <glob.h>
#include <stdarg.h>
#include <unistd.h>

#define SHARED "../shared/data/"
#define EXIT_SKIPPED 77

static void need_shared(void) {
  if (access(SHARED, F_OK) == 0) return;
  const char *ci = getenv("CI");
  if (ci && strcmp(ci, "true") == 0) FAIL(SHARED " is missing");
  _Exit(EXIT_SKIPPED);
}

FileBytes read_shared(const char *format, ...) {
  need_shared();
  char path[256] = SHARED;
  va_list values;
  va_start(values, format);
  (void)vsnprintf(path + strlen(SHARED), sizeof path - strlen(SHARED), format, values);
  va_end(values);
  size_t size;
  uint8_t *bytes = read_file(path, &size);
  return (FileBytes){.items = bytes, .count = (uint32_t)size, .capacity = (uint32_t)size};
}

size_t for_each_shared(const char *pattern, void (*visit)(const char *path)) {
  need_shared();
  char path[256];
  (void)snprintf(path, sizeof path, SHARED "%s", pattern);
  glob_t found;
  CHECK(glob(path, 0, NULL, &found) == 0);
  size_t count = found.gl_pathc;
  for (size_t i = 0; i < count; i++) visit(found.gl_pathv[i] + strlen(SHARED));
  globfree(&found);
  return count;
}

void fit_exactly(FileBytes *file) {
  file->capacity = file->count;
  file->items = realloc(file->items, file->count ? file->count : 1);
  CHECK(file->items);
}

void put_bytes(FileBytes *file, const void *bytes, size_t size) {
  uint8_t *room = array_add(file, (uint32_t)size);
  CHECK(room);
  if (size) memcpy(room, bytes, size);
}

void put_numbers(FileBytes *file, const char *sizes, ...) {
  va_list values;
  va_start(values, sizes);
  for (; *sizes; sizes++) {
    uint32_t value = *sizes == '_' ? 0 : va_arg(values, uint32_t);
    for (int left = *sizes == '_' ? 1 : *sizes - '0'; left; left--, value >>= 8)
      CHECK(array_push(file, (uint8_t)value));
  }
  va_end(values);
}

void put_zlib(FileBytes *file, const void *bytes, size_t size) {
  const uint8_t *data = bytes;
  put_numbers(file, "11", 0x78, 1);
  for (size_t at = 0; at < size; at += 65535) {
    uint32_t part = size - at < 65535 ? (uint32_t)(size - at) : 65535;
    put_numbers(file, "122", at + part == size, part, ~part);
    put_bytes(file, data + at, part);
  }
  uint32_t low = 1, high = 0;
  for (size_t i = 0; i < size; i++) {
    low = (low + data[i]) % 65521;
    high = (high + low) % 65521;
  }
  put_numbers(file, "4", __builtin_bswap32(high << 16 | low));
}

static void write_crc(uint8_t *type, size_t size) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < 8 * (size + 4); i++) crc = crc >> 1 ^ ((crc ^ type[i / 8] >> i % 8) & 1) * 0xedb88320U;
  crc = __builtin_bswap32(~crc);
  memcpy(type + 4 + size, &crc, 4);
}

void put_png_chunk(FileBytes *file, const char *type, const void *bytes, size_t size) {
  put_numbers(file, "4", __builtin_bswap32((uint32_t)size));
  put_bytes(file, type, 4);
  put_bytes(file, bytes, size);
  put_numbers(file, "____");
  write_crc(file->items + file->count - size - 8, size);
}

void mend_png_checksums(FileBytes *file) {
  for (uint64_t at = 8; at + 12 <= file->count;) {
    uint32_t size;
    memcpy(&size, file->items + at, 4);
    size = __builtin_bswap32(size);
    if (at + 12 + size <= file->count) write_crc(file->items + at + 4, size);
    at += 12 + (uint64_t)size;
  }
}

AsepriteWriter start_aseprite(int width, int height, int depth, int flags) {
  AsepriteWriter writer = {0};
  put_numbers(&writer.file, "42222242", 0, 0xa5e0, 0, width, height, depth, flags, 70);
  while (writer.file.count < 128) put_numbers(&writer.file, "_");
  return writer;
}

static void write_size(AsepriteWriter *writer, uint32_t at) {
  uint32_t size = writer->file.count - at;
  memcpy(writer->file.items + at, &size, 4);
}

static void count_one_more(uint8_t *little_endian) {
  if (!++little_endian[0]) little_endian[1]++;
}

static void end_chunk(AsepriteWriter *writer) {
  if (writer->chunk_at) write_size(writer, writer->chunk_at);
  if (writer->frame_at) write_size(writer, writer->frame_at);
  writer->chunk_at = 0;
}

void start_frame(AsepriteWriter *writer, int milliseconds) {
  end_chunk(writer);
  count_one_more(writer->file.items + 6);
  writer->frame_at = writer->file.count;
  put_numbers(&writer->file, "4222__4", 0, 0xf1fa, 0, milliseconds, 0);
}

void start_chunk(AsepriteWriter *writer, int type) {
  end_chunk(writer);
  count_one_more(writer->file.items + writer->frame_at + 6);
  writer->chunk_at = writer->file.count;
  put_numbers(&writer->file, "42", 0, type);
}

void put_layer(AsepriteWriter *writer, int flags, int type, int level, int blend, int opacity) {
  start_chunk(writer, 0x2004);
  put_numbers(&writer->file, "222____21___21", flags, type, level, blend, opacity, 1, 'L');
  if (type == 2) put_numbers(&writer->file, "4", 0);
}

void start_cel(AsepriteWriter *writer, int layer, int x, int y, int opacity, int type, int z) {
  start_chunk(writer, 0x2005);
  put_numbers(&writer->file, "222122_____", layer, x, y, opacity, type, z);
}

void put_pixel_cel(AsepriteWriter *writer, int layer, int z, uint32_t rgba) {
  start_cel(writer, layer, 0, 0, 255, 2, z);
  put_numbers(&writer->file, "22", 1, 1);
  rgba = __builtin_bswap32(rgba);
  put_zlib(&writer->file, &rgba, 4);
}

FileBytes finish_aseprite(AsepriteWriter *writer) {
  end_chunk(writer);
  write_size(writer, 0);
  fit_exactly(&writer->file);
  return writer->file;
}
