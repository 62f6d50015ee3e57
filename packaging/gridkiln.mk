# Pattern rules for GNU Make 4.3 or later: `include gridkiln.mk`, then ask for files under baked/. See gridkiln(7).
#
#   baked/NAME.png   from NAME-color.png and NAME-mask.png    ALPHAMERGE_FLAGS
#   baked/NAME.rle   from NAME.png, .gif, .webp or baked/NAME.png, with NAME.json if there is one,
#                    or else from NAME.aseprite or .ase    RLEENCODE_FLAGS
#   baked/NAME.atlas.json and .png, or baked/NAME.frames.tres and .png   an atlas, from NAME.png with any NAME.json,
#                    NAME.gif, .webp, .aseprite or .ase, or the folder NAME    RLEENCODE_FLAGS
#   baked/NAME.tsx   and its NAME-sheet.png, from the textures in TILEGEN_FLAGS
#   baked/NAME.tres  and its NAME-atlas.png, likewise
#   baked/NAME.tmx   from the command in WORLDGEN_FLAGS
#   baked/NAME.tmj, .tscn or .ldtk   from the map NAME.tmx, NAME.ldtk or NAME.tmj    LVLPACK_FLAGS
#                    or, where there is none, from the command in WORLDGEN_FLAGS
#   baked/NAME.lvp   from the levels in the folder NAME, or NAME.ldtk    LVLPACK_FLAGS
#   baked/NAME.h     the same, as a C header
#
# A target is baked again when a file that it read changes, when its flags do, and when any of its outputs is missing.

GRIDKILN_OUT ?= baked

gridkiln_variable.png := ALPHAMERGE_FLAGS
gridkiln_variable.rle := RLEENCODE_FLAGS
gridkiln_variable.atlas := RLEENCODE_FLAGS
gridkiln_variable.tsx := TILEGEN_FLAGS
gridkiln_variable.tmx := WORLDGEN_FLAGS
gridkiln_variable.lvp := LVLPACK_FLAGS
gridkiln_variable.h := LVLPACK_FLAGS
gridkiln_variable.tres := TILEGEN_FLAGS
$(foreach suffix,tmj tscn ldtk,$(eval gridkiln_variable.$(suffix) := WORLDGEN_FLAGS LVLPACK_FLAGS))

gridkiln_kind_of = $(if $(filter %.atlas.json %.frames.tres,$1),.atlas,$(suffix $1))

define gridkiln_newline


endef
gridkiln_quote = '$(subst ','\'',$1)'

# A target's key is its name as one word with no slash. Its depfile and the record of its flags are named by it.
gridkiln_key_of = $(subst /,+-,$(subst $() ,+_,$(subst +,++,$1)))
gridkiln_name_of = $(subst +!,+,$(subst +-,/,$(subst +_, ,$(subst ++,+!,$1))))
gridkiln_deps := $(GRIDKILN_OUT)/.deps
gridkiln_key = $(call gridkiln_key_of,$@)

# What the recipes are made of.
gridkiln_input = $(call gridkiln_quote,$<)
# The input with one ending for another. Make's own word functions would split a name at its spaces.
gridkiln_sibling = $(call gridkiln_quote,$(subst $1//,$2,$<//))
# An old depfile vouches for a file that has since been deleted, so a rule may run with its source gone.
gridkiln_sheet = $(if $(shell test -e $(gridkiln_input) && test -e $1 && echo found),--sheet $1)
gridkiln_art = $(call gridkiln_quote,$(or $(shell for art in $(gridkiln_input) $(foreach ending,.png .gif .webp .aseprite .ase $1,\
    $(call gridkiln_quote,$*)$(ending)); do test -e "$$art" && printf %s "$$art" && break; done),$<))
gridkiln_own_sheet = $(call gridkiln_sheet,$(call gridkiln_sibling,.png,.json))
gridkiln_own_variable = $(if $(gridkiln_converts),LVLPACK_FLAGS,$(firstword $(gridkiln_variable$(call gridkiln_kind_of,$(gridkiln_key)))))
gridkiln_given_flags = $($(gridkiln_own_variable))
# Flags may use $^, which has these two as well.
gridkiln_flags = $(subst gridkiln_always,,$(subst $(gridkiln_deps)/$(gridkiln_key).flags,,$(gridkiln_given_flags)))
gridkiln_needed_flags = $(or $(gridkiln_flags),$(error $@ needs $(gridkiln_own_variable) to be set))
gridkiln_output = -o $(call gridkiln_quote,$@) --depfile $(call gridkiln_quote,$(gridkiln_deps)/$(gridkiln_key).d)
gridkiln_first_record = $(if $(filter $(subst %,\%,$(gridkiln_key)),$(gridkiln_baked)),,$(call gridkiln_record,$(gridkiln_key)))

# Nothing is known of what was baked once its records are gone.
gridkiln_if_unrecorded = $(if $(wildcard $(gridkiln_deps)),,$(if $(wildcard $(GRIDKILN_OUT)/*.$1),gridkiln_always))

define gridkiln_bake
$(gridkiln_first_record)
$1 $(gridkiln_output)
endef

$(GRIDKILN_OUT)/%.png: %-color.png %-mask.png $(call gridkiln_if_unrecorded,png)
	$(call gridkiln_bake,alphamerge $(gridkiln_input) $(call gridkiln_sibling,-color.png,-mask.png) $(gridkiln_flags))

$(GRIDKILN_OUT)/%.rle: %.png %.json $(call gridkiln_if_unrecorded,rle)
	$(call gridkiln_bake,rleencode $(call gridkiln_art) $(gridkiln_own_sheet) $(gridkiln_flags))

gridkiln_bake_sprite = $(call gridkiln_bake,rleencode $(call gridkiln_art) $(gridkiln_flags))

$(GRIDKILN_OUT)/%.rle: %.png $(call gridkiln_if_unrecorded,rle)
	$(gridkiln_bake_sprite)

$(GRIDKILN_OUT)/%.rle: %.gif $(call gridkiln_if_unrecorded,rle)
	$(gridkiln_bake_sprite)

$(GRIDKILN_OUT)/%.rle: %.webp $(call gridkiln_if_unrecorded,rle)
	$(gridkiln_bake_sprite)

$(GRIDKILN_OUT)/%.rle: %.json $(GRIDKILN_OUT)/%.png $(call gridkiln_if_unrecorded,rle)
	$(call gridkiln_bake,rleencode $(call gridkiln_quote,$(GRIDKILN_OUT)/$*.png) $(call gridkiln_sheet,$(gridkiln_input)) $(gridkiln_flags))

$(GRIDKILN_OUT)/%.rle: $(GRIDKILN_OUT)/%.png $(call gridkiln_if_unrecorded,rle)
	$(call gridkiln_bake,rleencode $(gridkiln_input) $(gridkiln_flags))

# What was exported from an .aseprite file comes first, even if Make must merge its picture. Make tries the rules that
# need no such step before the others, so these two are given an empty one.
$(GRIDKILN_OUT)/%.rle: %.aseprite $(call gridkiln_if_unrecorded,rle) | $(gridkiln_deps)/%.last-resort
	$(gridkiln_bake_sprite)

$(GRIDKILN_OUT)/%.rle: %.ase $(call gridkiln_if_unrecorded,rle) | $(gridkiln_deps)/%.last-resort
	$(gridkiln_bake_sprite)

$(gridkiln_deps)/%.last-resort: ;

# Takes the ending of the target, its sources, and any more flags.
define gridkiln_atlas_rule
$$(GRIDKILN_OUT)/%.$1: $2 $$(call gridkiln_if_unrecorded,$1)
	$$(call gridkiln_bake,rleencode atlas $$(call gridkiln_art,/) $3 $$(gridkiln_flags) $$(gridkiln_page))
endef
gridkiln_page = -o $(call gridkiln_quote,$(GRIDKILN_OUT)/$*$(suffix $(basename $(gridkiln_key))).png)
$(foreach made,atlas.json frames.tres,$(eval $(call gridkiln_atlas_rule,$(made),%.png %.json,$$(gridkiln_own_sheet)))\
    $(foreach source,%.png %.gif %.webp %.aseprite %.ase %,$(eval $(call gridkiln_atlas_rule,$(made),$(source),))))

# Make would delete a picture that was made only on the way to a sprite, and then find it missing from the depfile.
.PRECIOUS: $(GRIDKILN_OUT)/%.png

$(GRIDKILN_OUT)/%.tsx: $(call gridkiln_if_unrecorded,tsx)
	$(call gridkiln_bake,tilegen $(gridkiln_needed_flags) -o $(call gridkiln_quote,$(GRIDKILN_OUT)/$*-sheet.png))

$(GRIDKILN_OUT)/%.tmx: $(call gridkiln_if_unrecorded,tmx)
	$(call gridkiln_bake,worldgen $(gridkiln_needed_flags))
	$(gridkiln_record_images)

$(GRIDKILN_OUT)/%.tres: $(call gridkiln_if_unrecorded,tres)
	$(call gridkiln_bake,tilegen $(gridkiln_needed_flags) -o $(call gridkiln_quote,$(GRIDKILN_OUT)/$*-atlas.png))

# For each engine's format: a rule for each kind of map, and then one for the generator. Phaser needs --embed.
gridkiln_embed = $(if $(filter .tmj,$(suffix $(gridkiln_key))),$(if $(filter --embed,$(gridkiln_flags)),,--embed))
# No depfile lists the images that come with such a map, since only the tool knows how many there will be.
gridkiln_image_start = $(GRIDKILN_OUT)/$*.$(patsubst .%,%-,$(filter-out .tmj .tmx,$(suffix $(gridkiln_key))))tiles
gridkiln_record_images = @for image in $(call gridkiln_quote,$(gridkiln_image_start))*.png; do \
    test ! -e "$$image" || printf '%s\n' "$$image"; done >$(call gridkiln_quote,$(gridkiln_deps)/$(gridkiln_key).images)
gridkiln_bake_map = $(foreach gridkiln_converts,yes,\
    $(call gridkiln_bake,lvlpack convert $(gridkiln_input) $(gridkiln_flags) $(gridkiln_embed)))
define gridkiln_convert_rule
$$(GRIDKILN_OUT)/%.$1: %.$2 $$(call gridkiln_if_unrecorded,$1)
	$$(gridkiln_bake_map)
	$$(gridkiln_record_images)
endef
define gridkiln_generate_rule
$$(GRIDKILN_OUT)/%.$1: $$(call gridkiln_if_unrecorded,$1)
	$$(call gridkiln_bake,worldgen $$(gridkiln_needed_flags) $$(gridkiln_embed))
	$$(gridkiln_record_images)
endef
$(foreach made,tmj tscn ldtk,$(foreach source,tmx ldtk tmj,$(eval $(call gridkiln_convert_rule,$(made),$(source))))\
    $(eval $(call gridkiln_generate_rule,$(made))))

$(GRIDKILN_OUT)/%.h: % $(call gridkiln_if_unrecorded,h)
	$(call gridkiln_bake,lvlpack pack $(gridkiln_input) $(gridkiln_flags))

$(GRIDKILN_OUT)/%.lvp: % $(call gridkiln_if_unrecorded,lvp)
	$(call gridkiln_bake,lvlpack pack $(gridkiln_input) $(gridkiln_flags))

$(GRIDKILN_OUT)/%.lvp: %.ldtk $(call gridkiln_if_unrecorded,lvp)
	$(call gridkiln_bake,lvlpack pack $(gridkiln_input) $(gridkiln_flags))

# A target that has been baked depends on the record of its flags. The record's own rule runs every time, with the
# target's variables, and writes it anew only if the target is stale. The functions below take a key.

# Flags may use $@ and $*, which must mean the same in the record's rule as in the target's.
gridkiln_bare = $(basename $(if $(filter .atlas,$(gridkiln_kind_of)),$(basename $1),$1))
gridkiln_stem_of = $(patsubst $(call gridkiln_key_of,$(GRIDKILN_OUT:./%=%)/)%,%,$(gridkiln_bare))
gridkiln_all_flags_of = $(foreach variable,$(gridkiln_variable$(gridkiln_kind_of)),$($(variable)))
gridkiln_flags_of = $(foreach @,$(call gridkiln_name_of,$1),$(foreach *,$(call gridkiln_name_of,$(gridkiln_stem_of)),\
    $(foreach <,<,$(foreach ^,^,$(foreach +,+,$(foreach ?,?,$(gridkiln_all_flags_of)))))))
gridkiln_line_of = $(strip flags: $(gridkiln_flags_of))
gridkiln_record = @mkdir -p $(call gridkiln_quote,$(gridkiln_deps)) && \
    printf '%s\n' $(call gridkiln_quote,$(gridkiln_line_of)) >$(call gridkiln_quote,$(gridkiln_deps)/$1.flags)
gridkiln_differ = $(subst <$1>,,<$2>)
gridkiln_flags_changed = $(call gridkiln_differ,$(gridkiln_line_of),$(strip $(file <$(gridkiln_deps)/$1.flags)))

# The outputs, as keys: the targets of the depfile's first line, and the tiles that come with a map of no tileset.
gridkiln_first_line = $(firstword $(subst $(gridkiln_newline), ,$(call gridkiln_key_of,$(file <$(gridkiln_deps)/$1.d))))
gridkiln_targets_in = $(subst +!,++,$(subst +_, ,$(subst \+_,+S,$(subst ++,+!,$(patsubst %:,%,$(1:%+_\=%))))))
gridkiln_unescaped = $(subst +S,+_,$(subst \,,$(subst $$$$,$$,$1)))
gridkiln_tiles_of = $(if $(findstring --tileset,$(gridkiln_flags_of)),,$(patsubst %.tmx,%.tiles.png,$(filter %.tmx,$1)))
gridkiln_lost_images = $(if $(filter %.tmx %.tmj %.tscn %.ldtk,$1),$(shell cat $(call gridkiln_quote,$(gridkiln_deps)/$1.images) \
    2>/dev/null | while IFS= read -r image; do test -e "$$image" || echo lost; done))
gridkiln_listed = $(call gridkiln_unescaped,$(call gridkiln_targets_in,$(gridkiln_first_line)))
gridkiln_is_missing = $(if $(wildcard $(subst $() ,\ ,$(subst [,\[,$(gridkiln_name_of)))),,$1)
gridkiln_missing = $(foreach key,$(gridkiln_listed) $(gridkiln_tiles_of),$(call gridkiln_is_missing,$(key)))
gridkiln_is_stale = $(strip $(gridkiln_flags_changed) $(gridkiln_missing) $(gridkiln_lost_images) \
    $(if $(gridkiln_first_line),,no depfile))

# The plus lets `make -n` and `make -q` see that nothing is stale.
$(gridkiln_deps)/%.flags: gridkiln_always
	+$(if $(call gridkiln_is_stale,$*),$(call gridkiln_record,$*))

.PHONY: gridkiln_always

gridkiln_in_rule = $(subst |,\|,$(subst :,\:,$(subst $() ,\ ,$(gridkiln_name_of))))
gridkiln_as_target = $(subst %,\%,$(gridkiln_in_rule))
gridkiln_others = $(filter-out $(subst %,\%,$1),$(gridkiln_listed) $(patsubst %.tmx,%.tiles.png,$(filter %.tmx,$1)))
# Another output follows its target. The empty recipe makes Make look at its time again.
define gridkiln_link
$(call gridkiln_as_target,$(gridkiln_one)): $(subst |,\|,$(subst :,\:,$(gridkiln_deps)/$(gridkiln_one).flags))
$(foreach key,$(call gridkiln_others,$(gridkiln_one)),$(call gridkiln_as_target,$(key))): \
    $(call gridkiln_in_rule,$(gridkiln_one)) ; +
endef

gridkiln_depfiles := $(wildcard $(gridkiln_deps)/*.d)
gridkiln_baked := $(basename $(notdir $(gridkiln_depfiles)))

# These hold rules, and the first of them must not become the goal.
gridkiln_goal := $(.DEFAULT_GOAL)
-include $(gridkiln_depfiles)
$(foreach gridkiln_one,$(sort $(gridkiln_baked) $(basename $(notdir $(wildcard $(gridkiln_deps)/*.flags)))),\
    $(eval $(value gridkiln_link)))
.DEFAULT_GOAL := $(gridkiln_goal)
