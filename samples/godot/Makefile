# The least Godot 4 game on a baked map. Run `make`, then open this folder in Godot and press play.
# If Make doesn't find gridkiln.mk, pass -I PREFIX/include. The guide godot.md gives it your own art, and a dungeon.

all: baked/world.tscn baked/hero.frames.tres

include gridkiln.mk

# --embed copies the terrain's image into the project.
baked/world.tscn: WORLDGEN_FLAGS = overworld ../overworld/world.json --seed 6 --embed
baked/world.tscn: ../out/land.tsx

../out/land.tsx:
	$(MAKE) -C .. out/land.tsx

# The hero's atlas comes from hero.aseprite, which the samples share.
vpath %.aseprite ../art
