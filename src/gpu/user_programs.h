// Programs with users' code, as the drawing code sees them.
#pragma once

#include "gpu/gpu.h"

// Starts or goes on compiling, with a new draw shader, the variants that an old one has. True when none is left.
bool iso_gpu_compile_like(Gpu *gpu, Snippet *fresh, const Snippet *old);
