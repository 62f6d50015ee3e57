# The least Phaser game on a baked map. Run `npm install` and `make`, then serve this folder, as with
# `python3 -m http.server --bind localhost`. If Make doesn't find gridkiln.mk, pass -I PREFIX/include.

all: baked/island.tmj baked/hero.atlas.json

include gridkiln.mk

TEXTURES = baked/water.png baked/sand.png baked/grass.png

# Any --scatter also marks a place to start.
baked/island.tmj: WORLDGEN_FLAGS = island --size 48x36 --seed 7 --scatter tree=0 --tileset baked/terrain.tsx
baked/island.tmj: baked/terrain.tsx

# --solid gives the sea its collision shapes, and --extrude keeps seams from showing between tiles.
baked/terrain.tsx: TILEGEN_FLAGS = $(TEXTURES) --variants 3 --softness 0 --solid water --extrude 1
baked/terrain.tsx: $(TEXTURES)

$(TEXTURES): baked/%.png:
	tilegen texture $* -o $@

# The hero's atlas comes from hero.aseprite, which the samples share.
vpath %.aseprite ../art
