// The LZMA SDK's decoder as a module of its own. It unpacks the core and the built-in font, an eighth smaller than
// gzip.
#include <LzmaDec.h>
#include <emscripten.h>

#define HEADER_BYTES 13 // the properties, then a size that xz leaves out

static Byte packed[256 << 10], unpacked[512 << 10], probabilities[64 << 10];

static void *lend_probabilities(void *allocator, size_t size) {
  (void)allocator;
  return size <= sizeof probabilities ? probabilities : NULL;
}

static void keep(void *allocator, void *block) {
  (void)allocator;
  (void)block;
}

EMSCRIPTEN_KEEPALIVE Byte *input(void) { return packed; }

EMSCRIPTEN_KEEPALIVE Byte *unpack(void) {
  SizeT input_size = sizeof packed - HEADER_BYTES, output_size = sizeof unpacked;
  LzmaDecode(unpacked, &output_size, packed + HEADER_BYTES, &input_size, packed, LZMA_PROPS_SIZE, LZMA_FINISH_ANY,
             &(ELzmaStatus){0}, &(ISzAlloc){lend_probabilities, keep});
  return unpacked;
}
