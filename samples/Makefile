# Bakes the art and levels in this folder into the games that lvlplay bundles. Copy it as a start for your own.
#
# `make` writes the finished files to out/, and what only leads to them to out/work/. Each tool lists what it read in
# a depfile, so only what depends on a changed file is made again. A rule with two targets (&:) needs GNU Make 4.3.

OUT ?= out
WORK := $(OUT)/work
DEPFILE = --depfile $(WORK)/$(@F).d

TERRAINS := water sand grass forest dirt stone snow
SPRITES := walker props runner creatures font logo
PACKS := island walk dungeon runner
SOUNDS := $(notdir $(wildcard sounds/*.wav))

.PHONY: all clean
all: $(OUT)/terrain.tsx $(OUT)/runner.tsx $(OUT)/dungeon.tsx $(SPRITES:%=$(OUT)/%.rle) $(PACKS:%=$(OUT)/%.lvp) \
     $(SOUNDS:%=$(OUT)/%) $(OUT)/maps/island.tmx
clean:
	rm -rf $(OUT)

# Terrain: seamless textures, then every transition between them.
TEXTURES := $(TERRAINS:%=$(WORK)/%.png)

$(filter-out %/forest.png,$(TEXTURES)): $(WORK)/%.png:
	tilegen texture $* --size 32 -o $@

$(WORK)/forest.png:
	tilegen texture grass --size 32 --seed 2 --colors 245c33,2d6b38,35753a,478a42 -o $@

$(OUT)/terrain.png $(OUT)/terrain.tsx &: $(TEXTURES)
	tilegen $(TEXTURES) --variants 3 --softness 0 -o $(OUT)/terrain.png -o $(OUT)/terrain.tsx

# Sprites: a sheet and the JSON that an art tool exports with it.
$(OUT)/%.rle: art/%.png art/%.json
	rleencode $< --sheet art/$*.json -o $@ $(DEPFILE)

$(WORK)/%.png: art/%-color.png art/%-mask.png
	alphamerge $^ -o $@

$(OUT)/creatures.rle: $(WORK)/creatures.png art/creatures.json
	rleencode $< --sheet art/creatures.json --pivot 32,32 -o $@ $(DEPFILE)

$(OUT)/font.rle: art/font.png
	rleencode $< --frame 8x12 -o $@

$(OUT)/logo.rle: art/logo.png
	rleencode $< -o $@

# Worlds and levels.
$(OUT)/maps/island.tmx: $(OUT)/terrain.tsx
	worldgen island --tileset $< --terrains water,sand,grass,forest -o $@ $(DEPFILE)

$(OUT)/island.lvp:
	worldgen island -o $@

$(OUT)/walk.lvp:
	worldgen island --size 512x384 --scatter tree=5000 --scatter rock=600 --scatter house=400 -o $@

$(OUT)/dungeon.lvp:
	worldgen dungeon -o $@

$(OUT)/runner.lvp: levels/legend.json
	lvlpack pack levels --legend $< -o $@ $(DEPFILE)

# What is used as it is.
$(OUT)/%.tsx $(OUT)/%-tiles.png: art/%.tsx art/%-tiles.png
	mkdir -p $(OUT) && cp $^ $(OUT)

$(OUT)/%.wav: sounds/%.wav
	mkdir -p $(OUT) && cp $< $@

-include $(wildcard $(WORK)/*.d)
