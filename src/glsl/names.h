// How names and lines are marked in the GLSL that passes between the snippet, glslang and the SPIR-V emitter.
#pragma once

// A prefix is this, then the snippet's id, then 'x'. It has no trailing underscore, since GLSL reserves "__".
#define SNIPPET_PREFIX "isoUser"
// In the emitter's output, stands for the prefix of the snippet that will hold it.
#define PRIVATE_PREFIX SNIPPET_PREFIX "0x"
// Marks a plain global that is to be a uniform. GLSL for SPIR-V has no loose uniforms, and a block has no booleans.
#define UNIFORM_PREFIX SNIPPET_PREFIX "1x"
// Marks a variable or struct that the program declares, and that the emitter therefore only refers to.
#define PROVIDED_PREFIX SNIPPET_PREFIX "2x"
// What the emitter calls the module's `main`.
#define TRANSLATED_MAIN PRIVATE_PREFIX "0main"

// Our own GLSL is numbered from here, beyond any snippet's lines. Drivers' logs do not all keep source string numbers.
#define OWN_LINES "#line 2000000\n"
#define FIRST_OWN_LINE 2000000U
// Our call of the entry point is numbered this far beyond the line that defines it.
#define ENTRY_CALL_LINES 3000000U
