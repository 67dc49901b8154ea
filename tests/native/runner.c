#include "test.h"

#include <sanitizer/common_interface_defs.h>
#include <stdarg.h>

#define FONT_PATH "node_modules/@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf"

static Test *tests, **next_test = &tests;
static char last_note[256];
static uint64_t random_state;

void add_test(Test *test) {
  *next_test = test;
  next_test = &test->next;
}

void note(const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)vsnprintf(last_note, sizeof last_note, format, values);
  va_end(values);
}

static void print_note(void) {
  if (*last_note) (void)fprintf(stderr, "at %s\n", last_note);
}

// GCC's UBSan does not run the death callback, but calls this hook.
void on_undefined_behaviour(void) __asm__("__ubsan_on_report");
void on_undefined_behaviour(void) { print_note(); }

void fail(const char *file, int line, const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)fprintf(stderr, "%s:%d: ", file, line);
  (void)vfprintf(stderr, format, values);
  (void)fputc('\n', stderr);
  va_end(values);
  print_note();
  _Exit(1); // with no leak report for what the test did not get to free
}

void check_near(const char *file, int line, const char *what, double actual, double expected, double tolerance) {
  if (!(fabs(actual - expected) <= tolerance))
    fail(file, line, "%s is %.10g, expected %.10g within %g", what, actual, expected, tolerance);
}

void for_each_seed(uint32_t count, void (*property)(uint32_t seed)) {
  char *range = getenv("ISOLINE_SEEDS");
  unsigned long first = 0, last = count - 1;
  if (range) first = last = strtoul(range, &range, 10);
  if (range && *range == '-') last = strtoul(range + 1, NULL, 10);
  for (uint32_t seed = (uint32_t)first; seed <= last; seed++) {
    note("seed %u", seed);
    random_state = (seed + 1ULL) * 0x9e3779b97f4a7c15U;
    property(seed);
  }
}

uint32_t random_bits(void) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(random_state >> 32);
}

uint32_t random_below(uint32_t limit) { return (uint32_t)((uint64_t)random_bits() * limit >> 32); }
double random_between(double low, double high) { return low + (high - low) * random_bits() / 0x1p32; }

uint8_t *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) FAIL("%s is missing; run the tests from the repository's root", path);
  CHECK(fseek(file, 0, SEEK_END) == 0);
  *size = (size_t)ftell(file);
  uint8_t *bytes = malloc(*size);
  CHECK(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
  return bytes;
}

uint8_t *read_font_file(size_t *size) { return read_file(FONT_PATH, size); }

int main(int count, char **arguments) {
  __sanitizer_set_death_callback(print_note);
  for (const Test *test = tests; test; test = test->next) {
    if (count == 1) {
      puts(test->name);
    } else if (strcmp(arguments[1], test->name) == 0) {
      test->run();
      return 0;
    }
  }
  if (count > 1) FAIL("there is no test named %s", arguments[1]);
  return 0;
}
