# A game's own Makefile, on top of the installed pattern rules. If Make doesn't find them, pass -I PREFIX/include.

all: baked/walker.rle baked/creatures.rle baked/levels.lvp baked/island.tmx

include gridkiln.mk

# Where the sources are. A game would keep them beside this file.
VPATH = ..:../art

baked/levels.lvp: LVLPACK_FLAGS = --legend ../levels/legend.json

baked/terrain.tsx: TILEGEN_FLAGS = baked/water.png baked/grass.png
baked/terrain.tsx: baked/water.png baked/grass.png

baked/island.tmx: WORLDGEN_FLAGS = island --seed 7 --tileset baked/terrain.tsx
baked/island.tmx: baked/terrain.tsx

baked/water.png baked/grass.png: baked/%.png:
	tilegen texture $* -o $@
