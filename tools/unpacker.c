// Unpacks the built-in font and the core, which together are a fifth smaller than gzip makes them.
//
// They are packed in two steps. The core's instructions are split into streams, one for each kind of operand, so that
// like lies next to like; then LZMA compresses the streams. One walk over the module both splits and joins.
#include <LzmaDec.c> // NOLINT(bugprone-suspicious-include): the package ships it as source
#include <emscripten.h>
#include <stdbool.h>
#include <stdint.h>

#define MOST_BYTES (448 << 10)
#define LZMA_HEADER_BYTES 13 // the properties, then a size that xz leaves out
#define WASM_HEADER_BYTES 8
#define CODE_SECTION 10

// PLAIN has all that is not code.
typedef enum Stream {
  PLAIN,
  OPCODES,
  READS,
  WRITES,
  SIZES,
  CALLS,
  INTEGERS,
  OFFSETS,
  BRANCHES,
  FLOATS,
  LOCALS,
  STREAMS
} Stream;

static Byte file[MOST_BYTES], *at;
static struct {
  uint32_t next[STREAMS]; // in `bytes`; before a walk, where each stream starts
  Byte bytes[MOST_BYTES];
} streams;
static bool splitting;

// Moves one byte between the file and a stream.
static Byte byte(Stream stream) {
  Byte *place = &streams.bytes[streams.next[stream]++];
  *place = *at = splitting ? *at : *place;
  return *at++;
}

static void bytes(Stream stream, uint32_t count) {
  while (count--) byte(stream);
}

// A LEB128 number. The result is right if it fits 32 bits.
static uint32_t number(Stream stream) {
  uint32_t value = 0;
  for (uint32_t shift = 0;; shift += 7) {
    Byte part = byte(stream);
    value |= (part & 127U) << shift % 32;
    if (part < 128) return value;
  }
}

static void address(void) {
  byte(OPCODES); // the alignment, which the opcode all but implies
  number(OFFSETS);
}

static void vector_instruction(void) {
  uint32_t opcode = number(OPCODES);
  if (opcode <= 0x0b || (opcode >= 0x54 && opcode <= 0x5d)) address();
  if (opcode == 0x0c || opcode == 0x0d) bytes(FLOATS, 16); // const, shuffle
  bool has_lane = (opcode >= 0x15 && opcode <= 0x22) || (opcode >= 0x54 && opcode <= 0x5b);
  if (has_lane) byte(OPCODES);
}

static void instruction(void) {
  Byte opcode = byte(OPCODES);
  if (opcode == 0x20)
    number(READS); // local.get
  else if (opcode == 0x21 || opcode == 0x22)
    number(WRITES); // local.set, local.tee
  else if (opcode >= 0x28 && opcode <= 0x3e)
    address(); // loads and stores
  else if (opcode == 0x41 || opcode == 0x42)
    number(INTEGERS);
  else if (opcode == 0x43 || opcode == 0x44)
    bytes(FLOATS, 4 << (opcode - 0x43));
  else if (opcode == 0x10 || opcode == 0x11)
    number(CALLS);
  else if (opcode == 0xfd)
    vector_instruction();
  else if (opcode == 0x0e)
    bytes(BRANCHES, number(BRANCHES) + 1); // br_table
  else if (opcode == 0x0c || opcode == 0x0d)
    number(BRANCHES);
  else if ((opcode >= 0x02 && opcode <= 0x04) || opcode == 0xfc)
    byte(OPCODES); // a block's type, or the rest of the opcode
  // The index of a memory, a table or the one global is 0, which passes for an opcode without operands.
}

static void function(void) {
  uint32_t size = number(SIZES);
  const Byte *end = at + size;
  for (uint32_t numbers = 2 * number(LOCALS); numbers; numbers--) number(LOCALS);
  while (at < end) instruction();
}

static void walk(uint32_t font_bytes, uint32_t module_bytes) {
  at = file;
  bytes(PLAIN, font_bytes + WASM_HEADER_BYTES);
  while (at < file + font_bytes + module_bytes) {
    Byte section = byte(PLAIN);
    uint32_t size = number(PLAIN);
    if (section != CODE_SECTION)
      bytes(PLAIN, size);
    else
      for (uint32_t count = number(PLAIN); count; count--) function();
  }
}

// Where the input goes, and where `unpack` leaves the font and then the module.
EMSCRIPTEN_KEEPALIVE Byte *buffer(void) { return file; }

// For tools/pack-binary.mjs. Returns the address of the streams.
EMSCRIPTEN_KEEPALIVE void *split(uint32_t font_bytes, uint32_t module_bytes) {
  splitting = true;
  walk(font_bytes, module_bytes);
  return &streams;
}

// The whole input is there and is our own, so only the LZMA SDK's inner loop is called: streaming would double its
// size.
// Flattened, the parts of it that handle other properties fall away.
__attribute__((flatten)) static void decompress(void) {
  static CLzmaProb probabilities[8 << 10];
  CLzmaDec decoder = {.prop = {.lc = 2, .dicSize = sizeof streams}, // as tools/pack-binary.mjs has xz write it
                      .probs = probabilities,
                      .dic = (Byte *)&streams,
                      .dicBufSize = sizeof streams,
                      .buf = file + LZMA_HEADER_BYTES + RC_INIT_SIZE};
  LzmaDec_InitRc(&decoder, file + LZMA_HEADER_BYTES);
  LzmaDec_InitStateReal(&decoder);
  LzmaDec_DecodeReal(&decoder, sizeof streams, file + sizeof file);
}

EMSCRIPTEN_KEEPALIVE void unpack(uint32_t font_bytes, uint32_t module_bytes) {
  decompress();
  walk(font_bytes, module_bytes);
}
