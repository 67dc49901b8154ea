// Small CFF tables, written here, for what the test fonts do not have.
#include "test.h"
#include "text/cff.h"

typedef ARRAY(uint8_t) Table;

#define N(value) (139 + (value)) // from -107 to 107
#define CODE(...) \
  { (const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}) }
enum { RLINETO = 5, HLINETO = 6, CALLSUBR = 10, RETURN = 11, ESCAPE = 12, ENDCHAR = 14, RMOVETO = 21, CALLGSUBR = 29 };

// Returns where they start.
static uint32_t add_bytes(Table *table, Bytes bytes) {
  memcpy(array_add(table, bytes.size), bytes.data, bytes.size);
  return table->count - bytes.size;
}

static uint32_t add_index(Table *table, const Bytes *items, uint32_t count) {
  uint32_t start = add_bytes(table, (Bytes)CODE(0, (uint8_t)count, 1, 1));
  for (uint32_t i = 0, end = 1; i < count; i++) add_bytes(table, (Bytes)CODE((uint8_t)(end += items[i].size)));
  for (uint32_t i = 0; i < count; i++) add_bytes(table, items[i]);
  return start;
}

#define OFFSET(value) 28, (uint8_t)((value) >> 8), (uint8_t)(value)
#define TOP_DICT_AT 15
#define TOP_DICT_SIZE 16

// Up to the global subroutines. The top DICT is filled in last.
static Table begin_table(const Bytes *routines, uint32_t count) {
  Table table = {0};
  add_bytes(&table, (Bytes)CODE(1, 0, 4, 1));
  add_index(&table, &(Bytes)CODE('F'), 1);
  add_index(&table, &(Bytes){(uint8_t[TOP_DICT_SIZE]){0}, TOP_DICT_SIZE}, 1);
  add_bytes(&table, (Bytes)CODE(0, 0));
  add_index(&table, routines, count);
  return table;
}

// False when the glyph is refused.
static bool ink_is(Table *table, Bytes top_dict, uint32_t glyph, Box expected) {
  memcpy(table->items + TOP_DICT_AT, top_dict.data, top_dict.size);
  Cff cff;
  OutlineBuilder builder = {0};
  iso_outline_begin(&builder);
  CHECK(iso_cff_open(&cff, (Bytes){table->items, table->count}));
  bool whole = iso_cff_read(&cff, glyph, &AFFINE_IDENTITY, &builder);
  array_free(&builder.numbers);
  Box ink = builder.bounds;
  if (whole && !(box_contains(ink, expected) && box_contains(expected, ink)))
    FAIL("glyph %u spans %g %g to %g %g", glyph, ink.x0, ink.y0, ink.x1, ink.y1);
  return whole;
}

TEST(cff_builds_a_letter_with_an_accent_from_two_glyphs) {
  enum { NAME_E = 70, NAME_ACUTE = 125 };
  Table table = begin_table(&(Bytes)CODE(RETURN), 1);
  const Bytes glyphs[] = {
      CODE(ENDCHAR),
      CODE(N(0), N(0), RMOVETO, N(4), N(6), HLINETO, ENDCHAR),
      CODE(N(99), N(1), N(2), RMOVETO, N(20), N(30), HLINETO, ENDCHAR), // after its width
      CODE(N(99), N(8), N(40), N('e'), OFFSET(194), ENDCHAR),
      CODE(N(0), N(0), N('e'), OFFSET(195), ENDCHAR), // its accent is the next glyph
      CODE(N(0), N(0), N('e'), N('e'), ENDCHAR),
  };
  uint32_t charstrings = add_index(&table, glyphs, COUNT_OF(glyphs));
  uint32_t listed = add_bytes(&table, (Bytes)CODE(0, 0, NAME_ACUTE, 0, NAME_E, 0, 207, 0, 208, 0, NAME_ACUTE + 1));
  uint32_t ranges = add_bytes(&table, (Bytes)CODE(1, 0, NAME_ACUTE, 0, 0, NAME_E, 1));
  CHECK(ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17, OFFSET(listed), 15), 3, (Box){1, 2, 21, 46}));
  CHECK(ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17, OFFSET(ranges), 15), 3, (Box){1, 2, 21, 46}));
  CHECK(ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17, OFFSET(listed), 15), 5, (Box){1, 2, 21, 32}));
  CHECK(!ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17, OFFSET(listed), 15), 4, (Box){1, 2, 21, 32}));
  array_free(&table);
}

TEST(cff_gives_each_cid_its_own_subroutines) {
  Table table = begin_table(&(Bytes)CODE(RETURN), 1);
  const Bytes glyph = CODE(N(0), N(0), RMOVETO, N(-107), CALLSUBR, ENDCHAR);
  uint32_t charstrings = add_index(&table, (Bytes[]){glyph, glyph, glyph}, 3), privates[2];
  for (uint8_t i = 0; i < 2; i++) {
    privates[i] = add_bytes(&table, (Bytes)CODE(N(2), 19));
    add_index(&table, &(Bytes)CODE(N(10 + i), N(5), HLINETO, RETURN), 1);
  }
  uint32_t dicts =
      add_index(&table, (Bytes[]){CODE(N(2), OFFSET(privates[0]), 18), CODE(N(2), OFFSET(privates[1]), 18)}, 2);
  uint32_t selects[] = {add_bytes(&table, (Bytes)CODE(0, 1, 1, 0)),
                        add_bytes(&table, (Bytes)CODE(3, 0, 2, 0, 0, 1, 0, 2, 0, 0, 3))};
  for (uint32_t i = 0; i < 6; i++) {
    Bytes top = CODE(OFFSET(charstrings), 17, OFFSET(dicts), ESCAPE, 36, OFFSET(selects[i / 3]), ESCAPE, 37);
    CHECK(ink_is(&table, top, i % 3, (Box){0, 0, i % 3 == 2 ? 10 : 11, 5}));
  }
  array_free(&table);
}

TEST(cff_does_not_search_a_huge_dict_for_each_glyph) {
  Table table = begin_table(&(Bytes)CODE(RETURN), 1);
  uint32_t charstrings = add_index(&table, &(Bytes)CODE(N(0), N(0), RMOVETO, N(-107), CALLSUBR, ENDCHAR), 1);
  uint32_t private = add_bytes(&table, (Bytes)CODE(N(2), 19));
  add_index(&table, &(Bytes)CODE(N(10), N(5), HLINETO, RETURN), 1);
  add_bytes(&table, (Bytes){(uint8_t[5000]){0}, 5000});
  for (uint32_t size = 4096; size < 4098; size++) {
    Bytes top = CODE(OFFSET(charstrings), 17, OFFSET(size), OFFSET(private), 18);
    CHECK(ink_is(&table, top, 0, (Box){0, 0, 10, 5}) == (size == 4096));
  }
  array_free(&table);
}

TEST(cff_keeps_fractions_and_ends_a_flex_level) {
  Table table = begin_table(&(Bytes)CODE(RETURN), 1);
#define AFTER(...) CODE(N(0), N(0), RMOVETO, __VA_ARGS__, N(0), N(-1), RLINETO, ENDCHAR)
  const Bytes glyphs[] = {
      AFTER(N(1), N(2), N(7), N(3), N(4), N(5), N(6), ESCAPE, 34),
      AFTER(N(1), N(3), N(2), N(4), N(3), N(4), N(5), N(-2), N(6), ESCAPE, 36),
      AFTER(N(1), N(3), N(2), N(4), N(3), N(0), N(4), N(-1), N(5), N(-2), N(6), ESCAPE, 37),
      AFTER(255, 0, 20, 0x80, 0, N(1), N(2), ESCAPE, 12, RLINETO, 255, 0, 0, 0x80, 0, N(6), RLINETO),
  };
  uint32_t charstrings = add_index(&table, glyphs, COUNT_OF(glyphs));
  for (uint32_t i = 0; i < COUNT_OF(glyphs); i++)
    CHECK(ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17), i, i < 3 ? (Box){0, -1, 21, 7} : (Box){0, 0, 21, 6.5}));
  array_free(&table);
}

TEST(cff_refuses_calls_without_end) {
  // Each routine calls the next twelve times, which would take 12^9 steps. The last of all calls itself.
  uint8_t code[11][24];
  Bytes routines[11];
  for (uint32_t i = 0; i < 11; i++) {
    for (uint32_t j = 0; j < 24; j++) code[i][j] = (uint8_t)(j % 2 ? CALLGSUBR : N(-107) + i + (i < 10));
    routines[i] = i == 9 ? (Bytes){(const uint8_t *)"\x0b", 1} : (Bytes){code[i], 24};
  }
  Table table = begin_table(routines, 11);
  uint32_t charstrings =
      add_index(&table, (Bytes[]){CODE(N(-107), CALLGSUBR, ENDCHAR), CODE(N(-97), CALLGSUBR, ENDCHAR)}, 2);
  for (uint32_t i = 0; i < 3; i++) CHECK(!ink_is(&table, (Bytes)CODE(OFFSET(charstrings), 17), i, BOX_EMPTY));
  array_free(&table);
}

PROPERTY(a_cff_table_may_be_damaged_anywhere, 300) {
  static Bytes sound;
  if (!sound.size) {
    size_t size;
    const uint8_t *file = read_file("node_modules/source-sans/OTF/SourceSans3-Regular.otf", &size);
    sound = iso_sfnt_table((Bytes){file, (uint32_t)size}, TAG('C', 'F', 'F', ' '));
    CHECK(sound.size);
  }
  uint8_t *table = memcpy(malloc(sound.size), sound.data, sound.size);
  // The top DICT is near the start.
  if (seed % 3 == 1) table[random_below(100)] = (uint8_t)random_bits();
  for (uint32_t left = seed ? 1U << random_below(13) : 0; left; left--)
    table[100 + random_below(sound.size - 100)] = (uint8_t)random_bits();
  Cff cff;
  OutlineBuilder builder = {0};
  CHECK(iso_cff_open(&cff, (Bytes){table, sound.size}) || seed);
  for (uint32_t i = 0; i < 100; i++) {
    iso_outline_begin(&builder);
    CHECK(iso_cff_read(&cff, random_below(2400), &AFFINE_IDENTITY, &builder) || seed);
    CHECK(is_usable(box_area(builder.bounds)));
  }
  array_free(&builder.numbers);
  free(table);
}
