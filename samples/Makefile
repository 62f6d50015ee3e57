# Bakes the art and levels in this folder into the games that lvlplay bundles. Copy it as a start for your own.
#
# `make` writes the finished files to out/, and what only leads to them to out/work/. Each tool lists what it read in
# a depfile, so only what depends on a changed file is made again. A rule with two targets (&:) needs GNU Make 4.3.

OUT ?= out
WORK := $(OUT)/work
DEPFILE = --depfile $(WORK)/$(@F).d

TERRAINS := water sand grass forest dirt stone snow
SPRITES := walker props runner creatures font logo
PACKS := overworld island walk dungeon runner topdown platformer
SOUNDS := $(notdir $(wildcard sounds/*.wav))

.PHONY: all clean
all: $(OUT)/terrain.tsx $(OUT)/runner.tsx $(OUT)/dungeon.tsx $(SPRITES:%=$(OUT)/%.rle) $(PACKS:%=$(OUT)/%.lvp) \
     $(SOUNDS:%=$(OUT)/%) $(OUT)/topdown.tsx $(OUT)/platformer.tsx \
     $(OUT)/maps/overworld.tmx $(OUT)/maps/island.tmx $(OUT)/maps/crypt.tmx $(OUT)/maps/meadow.tmx
clean:
	rm -rf $(OUT)

# Terrain: several looks of each texture, then every transition between them. The first looks are the ones that
# the coasts are cut from, so the seeds that add a flower or a shell, every fourth, come last.
SEEDS := 1 2 3 5 6 7 9 10 11 13 14 15 17 18 19 4 8 12 16
looks = $(SEEDS:%=$(WORK)/$1-%.png)
comma := ,
texture = $1=$(subst $() ,$(comma),$(call looks,$2))
TEXTURES := $(foreach name,$(TERRAINS),$(call looks,$(name)))
RIMS := sand=d6b676,f4fcff,9fe3e6,62c6dc,4badd8,3f99d3 grass=2f7040,d6b676 forest=1f5238,4b963f \
        dirt=553828,276040 stone=3c3d54,6b4934 snow=a5b8dc,5d627b

$(WORK)/forest-%.png:
	tilegen texture grass --seed $* --colors 1f5238,2b6b3d,347a40,3a8342,418c44,58a44b,7fc058 -o $@

$(filter-out $(call looks,forest),$(TEXTURES)): $(WORK)/%.png:
	tilegen texture $(subst -, --seed ,$*) -o $@

$(OUT)/terrain.png $(OUT)/terrain.tsx &: $(TEXTURES)
	tilegen $(foreach name,$(TERRAINS),$(call texture,$(name),$(name))) \
	    --variants 4 --softness 0 $(RIMS:%=--outline %) -o $(OUT)/terrain.png -o $(OUT)/terrain.tsx

# The overworld's terrains each lie over transparency, so that any may touch any. Moving water gives
# the sand a lapping shore, which shows under whatever else meets the water.
LAND_RIMS := sand=d6b676,f4fcff,62c6dc grass=2f7040 forest=27603e path=7c583c

$(WORK)/waves.gif:
	tilegen texture water --frames 4 -o $@

$(WORK)/upland-%.png:
	tilegen texture grass --seed $* --colors 4f8038,6c9f42,7db04a,86b84e,90c054,a8d066,cbe68a -o $@

$(OUT)/land.png $(OUT)/land.tsx &: $(WORK)/waves.gif $(TEXTURES) $(call looks,upland)
	tilegen water=$< $(foreach name,sand grass forest,$(call texture,$(name),$(name))) \
	    $(call texture,upland,upland) $(call texture,path,dirt) --overlay --cliff upland=$(WORK)/stone-1.png \
	    --variants 3 --softness 0 $(LAND_RIMS:%=--outline %) -o $(OUT)/land.png -o $(OUT)/land.tsx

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

OVERWORLD = worldgen overworld $< --tileset $(OUT)/land.tsx --seed 6

$(OUT)/maps/overworld.tmx: overworld/world.json $(OUT)/land.tsx
	$(OVERWORLD) -o $@ $(DEPFILE)

$(OUT)/overworld.lvp: overworld/world.json $(OUT)/land.tsx
	$(OVERWORLD) --pack-version 2 -o $@ $(DEPFILE)

$(OUT)/island.lvp:
	worldgen island -o $@

# The walk of older replays.
$(OUT)/walk.lvp:
	worldgen island --size 512x384 --scatter tree=5000 --scatter rock=600 --scatter house=400 -o $@

$(OUT)/dungeon.lvp:
	worldgen dungeon -o $@

$(OUT)/runner.lvp: levels/legend.json
	lvlpack check levels --legend $< --solve --guards --strict
	lvlpack pack levels --legend $< -o $@ $(DEPFILE)

# Two games of one's own. Each is a legend, which says what its cells are and how its hero moves.
$(OUT)/topdown.png $(OUT)/topdown.tsx &: topdown/walls.png
	tilegen convert wall=$< --from godot -o $(OUT)/topdown.png -o $(OUT)/topdown.tsx

$(OUT)/platformer.png $(OUT)/platformer.tsx &: platformer/earth.png
	tilegen convert $< --from minitiles -o $(OUT)/platformer.png -o $(OUT)/platformer.tsx

$(OUT)/topdown.lvp: topdown/game.json
	worldgen dungeon --legend $< --size 40x26 --border 2 --floors 5 --locks 3 --scatter treasure=8 --scatter spikes=10 -o $@

$(WORK)/course-1.txt $(WORK)/course-2.txt $(WORK)/course-3.txt &: platformer/game.json
	worldgen platformer --legend $< --count 3 -o $(WORK)/course-%d.txt

$(OUT)/platformer.lvp: platformer/meadow.txt $(WORK)/course-1.txt $(WORK)/course-2.txt $(WORK)/course-3.txt
	lvlpack check $^ --legend platformer/game.json --solve --strict --margin 10
	lvlpack pack $^ --legend platformer/game.json -o $@

$(OUT)/maps/crypt.tmx: topdown/crypt.txt topdown/game.json $(OUT)/topdown.tsx
	lvlpack check $< --legend topdown/game.json --solve --strict
	worldgen autotile $< --legend topdown/game.json --tileset $(OUT)/topdown.tsx -o $@

$(OUT)/maps/meadow.tmx: platformer/meadow.txt platformer/game.json $(OUT)/platformer.tsx
	worldgen autotile $< --legend platformer/game.json --tileset $(OUT)/platformer.tsx -o $@

# What is used as it is.
$(OUT)/%.tsx $(OUT)/%-tiles.png: art/%.tsx art/%-tiles.png
	mkdir -p $(OUT) && cp $^ $(OUT)

$(OUT)/%.wav: sounds/%.wav
	mkdir -p $(OUT) && cp $< $@

-include $(wildcard $(WORK)/*.d)
