#include "text/kerning.h"

enum { LOOKUP_PAIR = 2, LOOKUP_EXTENSION = 9 };
enum { VALUE_X_ADVANCE = 4 };
// Real fonts stay far below these; they bound the time that a damaged one can take.
#define MOST_LOOKUPS 64
#define MOST_SUBTABLES 1024
#define MOST_SCRIPTS 256
#define MOST_FEATURES 256

static bool add_feature(Kerning *kerning, Bytes feature, Bytes lookup_list) {
  for (uint32_t i = 0, count = read_u16(feature, 2); i < count && i < MOST_LOOKUPS; i++) {
    Bytes lookup = follow_offset(lookup_list, 2 + 2 * read_u16(feature, 4 + 2 * i));
    bool known = kerning->lookups.count == MOST_LOOKUPS;
    array_each (other, &kerning->lookups) known |= other->data == lookup.data;
    if (!known && !array_push(&kerning->lookups, lookup)) return false;
  }
  return true;
}

bool iso_kerning_read(Kerning *kerning, Bytes file) {
  Bytes gpos = iso_sfnt_table(file, TAG('G', 'P', 'O', 'S'));
  Bytes scripts = follow_offset(gpos, 4), features = follow_offset(gpos, 6), lookup_list = follow_offset(gpos, 8);
  for (uint32_t script = 0; script < read_u16(scripts, 0) && script < MOST_SCRIPTS; script++) {
    Bytes language = follow_offset(follow_offset(scripts, 6 + 6 * script), 0);
    for (uint32_t i = 0; i < read_u16(language, 4) && i < MOST_FEATURES; i++) {
      uint32_t record = 2 + 6 * read_u16(language, 6 + 2 * i);
      if (read_u32(features, record) == TAG('k', 'e', 'r', 'n') &&
          !add_feature(kerning, follow_offset(features, record + 4), lookup_list))
        return false;
    }
  }
  Bytes kern = iso_sfnt_table(file, TAG('k', 'e', 'r', 'n'));
  bool horizontal_pairs = read_u16(kern, 0) == 0 && read_u16(kern, 8) == 1;
  if (!kerning->lookups.count && horizontal_pairs) kerning->old_pairs = bytes_from(kern, 10);
  return true;
}

// The six-byte range record that holds `glyph`, or nothing.
static Bytes find_range(Bytes table, uint32_t glyph) {
  uint32_t count = read_u16(table, 2), at = iso_sfnt_search(bytes_from(table, 6), count, 6, 2, glyph);
  return at < count * 6 && read_u16(table, 4 + at) <= glyph ? bytes_from(table, 4 + at) : (Bytes){0};
}

// Negative when the glyph is not covered.
static int32_t coverage_index(Bytes coverage, uint32_t glyph) {
  if (read_u16(coverage, 0) == 1) {
    uint32_t count = read_u16(coverage, 2), at = iso_sfnt_search(bytes_from(coverage, 4), count, 2, 2, glyph);
    return at < count * 2 && read_u16(coverage, 4 + at) == glyph ? (int32_t)at / 2 : -1;
  }
  Bytes range = find_range(coverage, glyph);
  return range.size ? (int32_t)(read_u16(range, 4) + glyph - read_u16(range, 0)) : -1;
}

static uint32_t glyph_class(Bytes classes, uint32_t glyph) {
  if (read_u16(classes, 0) != 1) return read_u16(find_range(classes, glyph), 4);
  uint32_t index = glyph - read_u16(classes, 2);
  return index < read_u16(classes, 4) ? read_u16(classes, 6 + 2 * index) : 0;
}

static uint32_t value_size(uint32_t format) { return 2 * (uint32_t)__builtin_popcount(format & 0xff); }

// The value records for a pair in one subtable, or nothing if the subtable does not apply.
static Bytes find_pair(Bytes table, uint32_t left, uint32_t right) {
  int32_t covered = coverage_index(follow_offset(table, 2), left);
  if (covered < 0) return (Bytes){0};
  uint32_t size = value_size(read_u16(table, 4)) + value_size(read_u16(table, 6));
  if (read_u16(table, 0) == 1) {
    Bytes set = follow_offset(table, 10 + 2 * (uint32_t)covered);
    uint32_t count = read_u16(set, 0), at = iso_sfnt_search(bytes_from(set, 2), count, 2 + size, 2, right);
    return at < count * (2 + size) && read_u16(set, 2 + at) == right ? bytes_from(set, 4 + at) : (Bytes){0};
  }
  uint32_t row = glyph_class(follow_offset(table, 8), left), column = glyph_class(follow_offset(table, 10), right);
  uint32_t columns = read_u16(table, 14);
  return row < read_u16(table, 12) && column < columns ? bytes_from(table, 16 + (row * columns + column) * size)
                                                       : (Bytes){0};
}

static int32_t lookup_adjustment(Bytes lookup, uint32_t left, uint32_t right) {
  for (uint32_t i = 0; i < read_u16(lookup, 4) && i < MOST_SUBTABLES; i++) {
    Bytes table = follow_offset(lookup, 6 + 2 * i);
    uint32_t type = read_u16(lookup, 0);
    if (type == LOOKUP_EXTENSION) {
      type = read_u16(table, 2);
      table = bytes_from(table, read_u32(table, 4));
    }
    Bytes values = type == LOOKUP_PAIR ? find_pair(table, left, right) : (Bytes){0};
    uint32_t format = read_u16(table, 4);
    if (values.size) return format & VALUE_X_ADVANCE ? read_i16(values, value_size(format & (VALUE_X_ADVANCE - 1))) : 0;
  }
  return 0;
}

int32_t iso_kerning_between(const Kerning *kerning, uint32_t left, uint32_t right) {
  int32_t total = 0;
  array_each (lookup, &kerning->lookups) total += lookup_adjustment(*lookup, left, right);
  uint32_t count = read_u16(kerning->old_pairs, 0), pair = left << 16 | right;
  Bytes pairs = bytes_from(kerning->old_pairs, 8);
  uint32_t at = iso_sfnt_search(pairs, count, 6, 4, pair);
  return at < count * 6 && read_u32(pairs, at) == pair ? read_i16(pairs, at + 4) : total;
}
