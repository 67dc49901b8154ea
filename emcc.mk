# Builds the core with Emscripten.
#   make -f emcc.mk           the WebAssembly that the TypeScript facade wraps
#   make -f emcc.mk library   build/libisoline.a, for C programs; link it with $(PROGRAM_FLAGS)
#
# EMCC names the compiler: Emscripten 3.1.6 or 4.
# A line in a C file says how it is built:
#   // build: hot           for speed; all else is built for size
#   // build: chunk NAME    into a piece of the core that is fetched on first use, and shares the core's memory
#   // build: module NAME   into a module with a memory of its own
.DEFAULT_GOAL := module
include common.mk

export EMCC ?= emcc
EMAR ?= $(EMCC:%emcc=%emar)
LZMA_INCLUDE ?= /usr/include/lzma
# Debian's emcc finds its own JavaScript packages here, also under a Node that is not Debian's.
export NODE_PATH := $(NODE_PATH):/usr/share/nodejs

export FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -mmutable-globals
PROGRAM_FLAGS := -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB

WEB_SOURCES := $(CORE_SOURCES) $(wildcard web/*.c web/*/*.c)
marked = $(shell grep -lx '// build: $(1)' $(WEB_SOURCES))
names_of = $(sort $(shell sed -n 's|^// build: $(1) ||p' $(WEB_SOURCES)))
objects_of = $(patsubst %.c,build/module/%.o,$(1))
HOT := $(call marked,hot)
CHUNKS := $(call names_of,chunk)
MODULES := $(call names_of,module)
CHUNK_SOURCES := $(call marked,chunk .*)
MAIN_SOURCES := $(filter-out $(CHUNK_SOURCES) $(call marked,module .*),$(WEB_SOURCES))
LIBRARY_OBJECTS := $(patsubst %.c,build/library/%.o,$(CORE_SOURCES))

optimization = $(if $(filter $(1),$(HOT)),-O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize,-Oz)
placement = $(if $(filter $(1),$(CHUNK_SOURCES)),-fPIC -fvisibility=hidden)

.PHONY: module library always
module: $(addprefix $(GENERATED)/,abi.ts main.ts unpacker.ts $(CHUNKS:%=%-chunk.ts) $(MODULES:%=%-module.ts))
library: build/libisoline.a

# Rewritten only when EMCC leads to another program, whose objects would not link with these.
COMPILER := $(GENERATED)/emcc.txt
$(COMPILER): always
	@mkdir -p $(@D)
	@path='$(realpath $(shell command -v $(EMCC)))'; echo "$$path" | cmp -s - $@ || echo "$$path" > $@

build/module/%.o: %.c emcc.mk $(COMPILER) | $(EMBEDDED_SHADERS)
	@mkdir -p $(@D)
	@$(EMCC) $(CORE_FLAGS) $(FEATURES) $(call optimization,$<) $(call placement,$<) -flto -MMD -MP -DISO_NO_STDIO \
	  '-DISO_API=__attribute__((used))' -c $< -o $@

build/library/%.o: %.c emcc.mk $(COMPILER) | $(EMBEDDED_SHADERS)
	@mkdir -p $(@D)
	@$(EMCC) $(CORE_FLAGS) $(FEATURES) $(call optimization,$<) -flto -MMD -MP -c $< -o $@

# What a module may borrow: only the files that it needs are taken.
build/module/shared.a: $(call objects_of,$(filter src/core/% src/glsl/% src/image/% src/text/%,$(WEB_SOURCES)))
	@rm -f $@
	@$(EMAR) rcs $@ $^

.SECONDEXPANSION:
.SECONDARY: $(call objects_of,$(WEB_SOURCES)) $(MODULES:%=$(GENERATED)/%-module.wasm)
$(GENERATED)/%-chunk.wasm: $$(call objects_of,$$(call marked,chunk $$*)) tools/link.mjs
	@node tools/link.mjs chunk $@ $(filter %.o,$^)

$(GENERATED)/%-module.wasm: $$(call objects_of,$$(call marked,module $$*)) build/module/shared.a tools/link.mjs
	@node tools/link.mjs module $@ $(filter %.o %.a,$^)

# Rewritten only when it changes, so that most edits to a chunk do not relink the rest.
$(GENERATED)/lent.txt: $(CHUNKS:%=$(GENERATED)/%-chunk.wasm) always
	@node tools/link.mjs lent $@ $(filter %.wasm,$^)

$(GENERATED)/main.wasm: $(call objects_of,$(MAIN_SOURCES)) $(GENERATED)/lent.txt tools/link.mjs
	@node tools/link.mjs main $@ $(filter %.o %.txt,$^)

$(GENERATED)/unpacker.wasm: tools/unpacker.c emcc.mk $(COMPILER) | $(EMBEDDED_SHADERS)
	@$(EMCC) -Oz -flto -isystem $(LZMA_INCLUDE) $< -D_LZMA_SIZE_OPT -mbulk-memory --no-entry \
	  -sDEFAULT_TO_CXX=0 -sSTANDALONE_WASM -sMALLOC=none -sTOTAL_STACK=16KB -sINITIAL_MEMORY=1MB -o $@

$(GENERATED)/font.bin: tools/subset-font.mjs | $(EMBEDDED_SHADERS)
	@node $< $@

$(GENERATED)/short-names.json: $(GENERATED)/main.wasm tools/short-names.mjs
	@node tools/short-names.mjs $<

PACKER := tools/pack-binary.mjs $(GENERATED)/short-names.json
# The unpacker also does the first step of packing.
$(GENERATED)/main.ts: $(GENERATED)/font.bin $(GENERATED)/main.wasm $(GENERATED)/unpacker.ts $(PACKER)
	@node tools/pack-binary.mjs $@ $(filter %.wasm %.bin,$^)

$(GENERATED)/%.ts: $(GENERATED)/%.wasm $(PACKER)
	@node tools/pack-binary.mjs $@ $<

$(GENERATED)/abi.ts: $(wildcard src/isoline/*.h) $(WEB_SOURCES) src/draw/settings_table.def tools/generate-abi.mjs
	@node tools/generate-abi.mjs $@ $(filter src/isoline/% web/%,$^)

build/libisoline.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(EMAR) rcs $@ $^

-include $(patsubst %.o,%.d,$(call objects_of,$(WEB_SOURCES)) $(LIBRARY_OBJECTS))
