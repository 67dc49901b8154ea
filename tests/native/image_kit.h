// For the tests of image files: the public test files, and a writer of PNG and Aseprite files.
#pragma once

#include "test.h"

typedef ARRAY(uint8_t) FileBytes;

// A file of ../shared/data. Where that folder is absent the test is skipped, or fails under CI=true.
__attribute__((format(printf, 1, 2))) FileBytes read_shared(const char *format, ...);
// Calls `visit` with the path, from ../shared/data, of each file that matches. Returns how many there were.
size_t for_each_shared(const char *pattern, void (*visit)(const char *path));
// Cuts the block to its size, so that ASan sees a read past the end.
void fit_exactly(FileBytes *file);

void put_bytes(FileBytes *file, const void *bytes, size_t size);
// Little-endian. Each character of `sizes` is the size of the next number, which is an int; "_" is one zero byte.
void put_numbers(FileBytes *file, const char *sizes, ...);
// A zlib stream of stored blocks.
void put_zlib(FileBytes *file, const void *bytes, size_t size);
void put_png_chunk(FileBytes *file, const char *type, const void *bytes, size_t size);
// Gives every chunk the right CRC, as far as the lengths can be followed.
void mend_png_checksums(FileBytes *file);

typedef struct AsepriteWriter {
  FileBytes file;
  uint32_t frame_at, chunk_at; // sizes are kept right by finish_aseprite
} AsepriteWriter;

AsepriteWriter start_aseprite(int width, int height, int depth, int flags);
void start_frame(AsepriteWriter *writer, int milliseconds);
void start_chunk(AsepriteWriter *writer, int type);
void put_layer(AsepriteWriter *writer, int flags, int type, int level, int blend, int opacity);
// Up to where the kinds of cel differ.
void start_cel(AsepriteWriter *writer, int layer, int x, int y, int opacity, int type, int z);
// A compressed cel of one pixel, 0xRRGGBBAA, at the origin.
void put_pixel_cel(AsepriteWriter *writer, int layer, int z, uint32_t rgba);
FileBytes finish_aseprite(AsepriteWriter *writer);
