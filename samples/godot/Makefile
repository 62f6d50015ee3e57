# The least Godot 4 game on a baked map. Run `make`, then open this folder in Godot and press play.
# If Make doesn't find gridkiln.mk, pass -I PREFIX/include.

all: baked/island.tscn baked/walker.png

include gridkiln.mk

TEXTURES = baked/water.png baked/sand.png baked/grass.png

# Any --scatter also marks a place to start.
baked/island.tscn: WORLDGEN_FLAGS = island --size 48x36 --seed 7 --scatter tree=0 --tileset baked/terrain.tsx
baked/island.tscn: baked/terrain.tsx

# --solid gives the sea its collision shapes.
baked/terrain.tsx: TILEGEN_FLAGS = $(TEXTURES) --variants 3 --softness 0 --solid water
baked/terrain.tsx: $(TEXTURES)

$(TEXTURES): baked/%.png:
	tilegen texture $* -o $@

baked/walker.png: ../art/walker.png
	mkdir -p baked && cp $< $@
