# Builds tests/fuzz with libFuzzer, under ASan and UBSan. tests/fuzz/run.mjs runs it.
.DEFAULT_GOAL := build/fuzz/run
include common.mk

CLANG ?= clang-14
# An empty array is NULL, and adding 0 to that is harmless.
SANITIZERS := -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize=pointer-overflow -fno-sanitize-recover=all
OBJECTS := $(patsubst %.c,build/fuzz/%.o,$(CORE_SOURCES) tests/fuzz/targets.c)

build/fuzz/%.o: %.c fuzz.mk common.mk | $(EMBEDDED_SHADERS)
	@mkdir -p $(@D)
	@$(CLANG) $(CORE_FLAGS) $(SANITIZERS) -O1 -gline-tables-only -MMD -MP -c $< -o $@

build/fuzz/run: $(OBJECTS)
	@$(CLANG) $(SANITIZERS) $^ -lGLESv2 -lm -o $@

-include $(OBJECTS:.o=.d)
