// Turns the commands of an iso_path into an outline, by the rules of Path2D and SVG.
#pragma once

#include "geometry/outline.h"

// False when a command was malformed; the others are still added.
bool iso_outline_add_commands(OutlineBuilder *builder, const double *numbers, uint32_t count);

// The angle that Canvas2D's arc sweeps from one angle to another: negative when counterclockwise.
double iso_arc_sweep(double from, double to, bool counterclockwise);
