// Bounded reading of a font file's tables. A read past the end gives zero, so a damaged file cannot do harm.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Bytes {
  const uint8_t *data;
  uint32_t size;
} Bytes;

#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

static inline uint32_t read_u8(Bytes bytes, uint32_t at) { return at < bytes.size ? bytes.data[at] : 0; }
static inline uint32_t read_u16(Bytes bytes, uint32_t at) { return read_u8(bytes, at) << 8 | read_u8(bytes, at + 1); }
static inline int32_t read_i16(Bytes bytes, uint32_t at) { return (int16_t)read_u16(bytes, at); }
static inline uint32_t read_u32(Bytes bytes, uint32_t at) {
  return read_u16(bytes, at) << 16 | read_u16(bytes, at + 2);
}

static inline Bytes bytes_from(Bytes bytes, uint32_t at) {
  return at < bytes.size ? (Bytes){bytes.data + at, bytes.size - at} : (Bytes){0};
}
// Empty unless the whole range is there.
static inline Bytes bytes_range(Bytes bytes, uint32_t at, uint32_t size) {
  return at < bytes.size && size <= bytes.size - at ? (Bytes){bytes.data + at, size} : (Bytes){0};
}
// What the 16-bit offset stored at `at` points to; empty for a null offset.
static inline Bytes follow_offset(Bytes bytes, uint32_t at) {
  uint32_t offset = read_u16(bytes, at);
  return offset ? bytes_from(bytes, offset) : (Bytes){0};
}

// False when a table reaches past the file's end.
bool iso_sfnt_is_whole(Bytes file);
// Empty when the table is missing or cut short. Of a collection, the first font is read.
Bytes iso_sfnt_table(Bytes file, uint32_t tag);

// Among `count` sorted records of `stride` bytes, the offset of the first whose key, `key_size` bytes at its start,
// is at least `key`; count * stride if there is none.
uint32_t iso_sfnt_search(Bytes records, uint32_t count, uint32_t stride, uint32_t key_size, uint32_t key);

// The best Unicode subtable of a cmap table, and a code point's glyph in it (0 when missing).
Bytes iso_cmap_choose(Bytes cmap);
uint32_t iso_cmap_glyph(Bytes subtable, uint32_t code_point);
// The first code point from this one on that may have a glyph; UINT32_MAX if there is none.
uint32_t iso_cmap_skip(Bytes subtable, uint32_t code_point);
