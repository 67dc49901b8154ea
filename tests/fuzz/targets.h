// What the fuzz targets share. Each target takes any bytes, and aborts if the core breaks a promise.
#pragma once

#include "core/array.h"
#include "isoline.h"

#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

void fuzz_aseprite(const uint8_t *data, size_t size);
void fuzz_png(const uint8_t *data, size_t size);
void fuzz_font(const uint8_t *data, size_t size);
void fuzz_markup(const uint8_t *data, size_t size);
void fuzz_glsl(const uint8_t *data, size_t size);
void fuzz_spirv(const uint8_t *data, size_t size);
// Changes a module by whole words and instructions, and returns its new size.
size_t mutate_spirv(uint8_t *data, size_t size, size_t room, uint32_t seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// There is no GL context, so its frames are built whole and then go nowhere.
iso_draw *open_draw(bool centered);
// In a block of its own, followed by exactly `zeros` zero bytes.
void *copy_input(const uint8_t *data, size_t size, size_t zeros);
