// libFuzzer's entry points. FUZZ_TARGET names the target to run.
#include "targets.h"

typedef struct FuzzTarget {
  const char *name;
  void (*run)(const uint8_t *data, size_t size);
} FuzzTarget;

static const FuzzTarget *chosen_target(void) {
  static const FuzzTarget targets[] = {{"aseprite", fuzz_aseprite}, {"png", fuzz_png},   {"font", fuzz_font},
                                       {"markup", fuzz_markup},     {"glsl", fuzz_glsl}, {"spirv", fuzz_spirv}};
  const char *name = getenv("FUZZ_TARGET");
  for (size_t i = 0; name && i < COUNT_OF(targets); i++)
    if (strcmp(name, targets[i].name) == 0) return &targets[i];
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  chosen_target()->run(data, size);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, uint32_t seed) {
  if (chosen_target()->run == fuzz_spirv && seed % 8) return mutate_spirv(data, size, room, seed);
  return LLVMFuzzerMutate(data, size, room);
}

static void check_error(void *user, const char *code, const char *message) {
  (void)user;
  REQUIRE(*code && *message);
}

iso_draw *open_draw(bool centered) {
  iso_draw *draw = iso_create(&(iso_options){.centered = centered, .on_error = check_error});
  iso_context_lost(draw);
  iso_resize(draw, 128, 128, 128, 128, 1);
  return draw;
}

void *copy_input(const uint8_t *data, size_t size, size_t zeros) {
  void *copy = calloc(size + zeros, 1);
  REQUIRE(copy);
  return memcpy(copy, data, size);
}
