# Builds what the demos need besides dist/, into build/demos/.
#   make -f demos.mk
include emcc.mk
.DEFAULT_GOAL := demos

.PHONY: demos
demos: $(addprefix build/demos/,sunflower.js d3-geo.js topojson-client.js)

build/demos/sunflower.js: demos/c/main.c build/libisoline.a
	@mkdir -p $(@D)
	@$(EMCC) -std=c11 -Wall -Wextra -Werror -Isrc -O2 -flto $(FEATURES) $(PROGRAM_FLAGS) -sENVIRONMENT=web -sDEFAULT_TO_CXX=0 \
	  $< build/libisoline.a -o $@

# An npm package as one ES module, for an import map.
build/demos/%.js: node_modules/%/package.json
	@node_modules/.bin/esbuild $* --bundle --format=esm --minify --log-level=warning --outfile=$@
