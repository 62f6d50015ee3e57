# Pattern rules for GNU Make: `include gridkiln.mk`, then ask for files under baked/. See gridkiln(7).
#
#   baked/NAME.png   from NAME-color.png and NAME-mask.png    ALPHAMERGE_FLAGS
#   baked/NAME.rle   from NAME.png, NAME.gif or baked/NAME.png, with NAME.json if there is one    RLEENCODE_FLAGS
#   baked/NAME.tsx   and its NAME-sheet.png, from the textures in TILEGEN_FLAGS
#   baked/NAME.tmx   from the command in WORLDGEN_FLAGS
#   baked/NAME.lvp   from the levels in the folder NAME    LVLPACK_FLAGS

GRIDKILN_OUT ?= baked

gridkiln_quote = '$(subst ','\'',$1)'
gridkiln_needed = $(or $($1),$(error $@ needs $1 to be set))
gridkiln_input = $(call gridkiln_quote,$<)
# The input with one ending for another. Make's own word functions would split a name at its spaces.
gridkiln_sibling = $(call gridkiln_quote,$(subst $1//,$2,$<//))
# Make can't include a file with a space in its name.
gridkiln_depfile = $(GRIDKILN_OUT)/.deps/$(subst /,+-,$(subst $() ,+_,$(subst +,++,$@))).d
gridkiln_output = -o $(call gridkiln_quote,$@) --depfile $(call gridkiln_quote,$(gridkiln_depfile))

$(GRIDKILN_OUT)/%.png: %-color.png %-mask.png
	alphamerge $(gridkiln_input) $(call gridkiln_sibling,-color.png,-mask.png) $(ALPHAMERGE_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.rle: %.png %.json
	rleencode $(gridkiln_input) --sheet $(call gridkiln_sibling,.png,.json) $(RLEENCODE_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.rle: %.png
	rleencode $(gridkiln_input) $(RLEENCODE_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.rle: %.gif
	rleencode $(gridkiln_input) $(RLEENCODE_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.rle: %.json $(GRIDKILN_OUT)/%.png
	rleencode $(call gridkiln_quote,$(GRIDKILN_OUT)/$*.png) --sheet $(gridkiln_input) $(RLEENCODE_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.rle: $(GRIDKILN_OUT)/%.png
	rleencode $(gridkiln_input) $(RLEENCODE_FLAGS) $(gridkiln_output)

# Make would delete a picture that was made only on the way to a sprite, and then find it missing from the depfile.
.PRECIOUS: $(GRIDKILN_OUT)/%.png

$(GRIDKILN_OUT)/%.tsx:
	tilegen $(call gridkiln_needed,TILEGEN_FLAGS) -o $(call gridkiln_quote,$(GRIDKILN_OUT)/$*-sheet.png) $(gridkiln_output)

$(GRIDKILN_OUT)/%.tmx:
	worldgen $(call gridkiln_needed,WORLDGEN_FLAGS) $(gridkiln_output)

$(GRIDKILN_OUT)/%.lvp: %
	lvlpack pack $(gridkiln_input) $(LVLPACK_FLAGS) $(gridkiln_output)

# The depfiles hold rules, and the first of them must not become the goal.
gridkiln_goal := $(.DEFAULT_GOAL)
-include $(wildcard $(GRIDKILN_OUT)/.deps/*.d)
.DEFAULT_GOAL := $(gridkiln_goal)
