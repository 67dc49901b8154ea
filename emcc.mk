# Builds the core with Emscripten.
#   make -f emcc.mk           the module that the TypeScript facade wraps
#   make -f emcc.mk library   build/libisoline.a, for C programs; link it with $(PROGRAM_FLAGS)
.DEFAULT_GOAL := module
include common.mk

EMCC ?= emcc
EMAR ?= emar
# Debian's emcc finds its own JavaScript packages here, also under a Node that is not Debian's.
export NODE_PATH := $(NODE_PATH):/usr/share/nodejs

FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
# Code that runs for every draw is built for speed, the rest for size.
HOT := geometry/pieces geometry/thin geometry/binner draw/emit_columns draw/occlusion draw/fonts \
  geometry/cells geometry/curves geometry/outline geometry/stroke text/layout core/sort \
  draw/emit draw/emit_text draw/scope draw/simple_shapes draw/pen draw/settings gpu/records
optimization = $(if $(filter $(1),$(addprefix src/,$(HOT))),-O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize,-Oz)

PROGRAM_FLAGS := -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB
# -lexports.js keeps the names of the exports, which the facade calls directly.
MODULE_FLAGS := $(PROGRAM_FLAGS) -Os -flto -lexports.js -sMALLOC=emmalloc -sJS_MATH --no-entry -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 \
  -sDYNAMIC_EXECUTION=0 -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2GB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 \
  -sINCOMING_MODULE_JS_API=instantiateWasm -sSUPPORT_ERRNO=0 -sTEXTDECODER=2 \
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 \
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40 -sGL_POOL_TEMP_BUFFERS=0 $(EXTRA_MODULE_FLAGS)

MODULE_OBJECTS := $(patsubst %.c,build/module/%.o,$(CORE_SOURCES) web/bridge.c)
LIBRARY_OBJECTS := $(patsubst %.c,build/library/%.o,$(CORE_SOURCES))

.PHONY: module library
module: $(addprefix $(GENERATED)/,glue.cjs abi.ts wasm.ts font.ts)
library: build/libisoline.a

build/module/%.o: %.c emcc.mk common.mk | $(EMBEDDED_SHADERS)
	@mkdir -p $(@D)
	@$(EMCC) $(CORE_FLAGS) $(FEATURES) $(call optimization,$*) -flto -MMD -MP -DISO_NO_STDIO \
	  '-DISO_API=__attribute__((used))' -c $< -o $@

build/library/%.o: %.c emcc.mk common.mk | $(EMBEDDED_SHADERS)
	@mkdir -p $(@D)
	@$(EMCC) $(CORE_FLAGS) $(FEATURES) $(call optimization,$*) -flto -MMD -MP -c $< -o $@

$(GENERATED)/core.js: $(MODULE_OBJECTS)
	@$(EMCC) $(FEATURES) $(MODULE_FLAGS) $^ -o $@

# Unlike esbuild, terser drops the unused functions inside Emscripten's one closure.
$(GENERATED)/glue.cjs: $(GENERATED)/core.js
	@node_modules/.bin/terser $< --compress passes=2 -o $@

$(GENERATED)/wasm.ts: $(GENERATED)/core.js tools/pack-binary.mjs
	@node tools/pack-binary.mjs $(GENERATED)/core.wasm $@

$(GENERATED)/font.ts: tools/subset-font.mjs tools/pack-binary.mjs | $(EMBEDDED_SHADERS)
	@node tools/subset-font.mjs $(GENERATED)/font.ttf
	@node tools/pack-binary.mjs $(GENERATED)/font.ttf $@

$(GENERATED)/abi.ts: src/isoline.h web/bridge.c src/draw/settings_table.def tools/generate-abi.mjs tools/c-header.mjs
	@node tools/generate-abi.mjs $@

build/libisoline.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(EMAR) rcs $@ $^

-include $(MODULE_OBJECTS:.o=.d) $(LIBRARY_OBJECTS:.o=.d)
