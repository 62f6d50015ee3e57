# Bakes one island as a grid of chunks, and a world file that shows them side by side in Tiled (World > Load World).
#
# A chunk's job reads the tileset and nothing else, so jobs can run in any order, on any machine: `make -j`.
# After changing a setting, `make clean` or name another OUT. A rule with two targets (&:) needs GNU Make 4.3.

OUT ?= out
SEED ?= 1
# The world is ACROSS by DOWN chunks. A chunk is CHUNK cells square, and a cell TILE pixels.
ACROSS ?= 8
DOWN ?= 6
CHUNK ?= 256
TILE ?= 16
SETTINGS ?= --shape continent --scatter tree=20000 --scatter house=200

times = $(shell echo $$(($1 * $2)))
below = $(shell seq 0 $$(($1 - 1)))
SIZE := $(call times,$(ACROSS),$(CHUNK))x$(call times,$(DOWN),$(CHUNK))
PIXELS := $(call times,$(CHUNK),$(TILE))
CHUNKS := $(foreach y,$(call below,$(DOWN)),$(foreach x,$(call below,$(ACROSS)),$(OUT)/chunk_$x_$y.tmx))
TEXTURES := $(patsubst %,$(OUT)/textures/%.png,water sand grass dirt stone snow)

.PHONY: all clean
all: $(CHUNKS) $(OUT)/island.world
clean:
	rm -rf $(OUT)

$(TEXTURES): $(OUT)/textures/%.png:
	tilegen texture $* --size $(TILE) -o $@

$(OUT)/terrain.png $(OUT)/terrain.tsx &: $(TEXTURES)
	tilegen $(TEXTURES) --variants 3 -o $(OUT)/terrain.png -o $(OUT)/terrain.tsx

# The first cell of chunk_X_Y: along X for 1, and along Y for 2.
first = $(call times,$(word $1,$(subst _, ,$*)),$(CHUNK))

$(OUT)/chunk_%.tmx: $(OUT)/terrain.tsx $(OUT)/terrain.png
	worldgen island --seed $(SEED) --size $(SIZE) $(SETTINGS) \
	    --region $(call first,1),$(call first,2),$(CHUNK)x$(CHUNK) --tileset $< -o $@

$(OUT)/island.world: island.world.in
	mkdir -p $(OUT) && sed 's/PIXELS/$(PIXELS)/' $< >$@
