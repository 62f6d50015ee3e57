#!/bin/sh
# The terrain sets of village.json, from the plain tiles and the drawn path of the village sheet.
set -e
tilegen water=tileset.png@320,128,16x16 sand=tileset.png@16,200,16x16 grass=tileset.png@352,176,16x16 \
    wood=tileset.png@368,176,16x16 upland=tileset.png@16,200,16x16 --cliff upland=tileset.png@208,224,16x8 \
    --outline sand=ef4e29,367c98,43b1de --outline grass=387d2d --softness 0 --variants 3 -o village.png -o village.tsx
tilegen convert path=tileset.png@288,192,80x48 --from box -o path.png -o path.tsx
