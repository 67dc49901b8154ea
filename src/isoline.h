// isoline: an immediate-mode 2D renderer for OpenGL ES 3.0 and WebGL2.
//
// Units are drawing units (CSS pixels on a page), angles are radians. Everything hangs off an iso_draw, which needs
// its GL context to be current. A bad call is skipped and reported once to `on_error`; drawing goes on.
#ifndef ISOLINE_H
#define ISOLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "isoline/context.h"
#include "isoline/effects.h"
#include "isoline/files.h"
#include "isoline/fonts.h"
#include "isoline/images.h"
#include "isoline/lists.h"
#include "isoline/meshes.h"
#include "isoline/settings.h"
#include "isoline/shaders.h"
#include "isoline/shapes.h"
#include "isoline/text.h"

#ifdef __cplusplus
}
#endif
#endif
