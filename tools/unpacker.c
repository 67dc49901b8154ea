// The LZMA SDK's decoder as a module of its own. It unpacks the core and the built-in font, an eighth smaller than
// gzip. The whole input is there and is our own, so only the inner loop is called: streaming would double the module's
// size.
#include <LzmaDec.c> // NOLINT(bugprone-suspicious-include)
#include <emscripten.h>

#define HEADER_BYTES 13 // the properties, then a size that xz leaves out

static Byte packed[256 << 10], unpacked[512 << 10];
static CLzmaProb probabilities[32 << 10];
static CLzmaDec decoder;

EMSCRIPTEN_KEEPALIVE Byte *input(void) { return packed; }

EMSCRIPTEN_KEEPALIVE Byte *unpack(void) {
  decoder.prop = (CLzmaProps){.lc = 3, .dicSize = sizeof unpacked}; // as tools/pack-binary.mjs has xz write it
  decoder.probs = probabilities;
  decoder.dic = unpacked;
  decoder.dicBufSize = sizeof unpacked;
  decoder.buf = packed + HEADER_BYTES + RC_INIT_SIZE;
  LzmaDec_InitRc(&decoder, packed + HEADER_BYTES);
  LzmaDec_InitStateReal(&decoder);
  LzmaDec_DecodeReal(&decoder, sizeof unpacked, packed + sizeof packed);
  return unpacked;
}
