# Loads set.tres, does what the first user argument names, and prints what it found as JSON.
extends SceneTree

const SIDE := 24
# Each peering bit, the step to a neighbor that shares it, and that neighbor's bit.
const JOINTS := [
	[TileSet.CELL_NEIGHBOR_RIGHT_SIDE, Vector2i(1, 0), TileSet.CELL_NEIGHBOR_LEFT_SIDE],
	[TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER, Vector2i(1, 0), TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER],
	[TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER, Vector2i(1, 0), TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER],
	[TileSet.CELL_NEIGHBOR_BOTTOM_SIDE, Vector2i(0, 1), TileSet.CELL_NEIGHBOR_TOP_SIDE],
	[TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER, Vector2i(0, 1), TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER],
	[TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER, Vector2i(0, 1), TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER],
]

var tiles: TileSet = load("res://set.tres")
var atlas: TileSetAtlasSource = tiles.get_source(0)


func _initialize() -> void:
	var found = await call(OS.get_cmdline_user_args()[0])
	print("FOUND ", JSON.stringify(found))
	quit()


func new_layer() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	root.add_child(layer)
	return layer


func cells_in(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


func terrain_at(layer: TileMapLayer, cell: Vector2i, bit: int) -> int:
	var data := layer.get_cell_tile_data(cell)
	return data.get_terrain_peering_bit(bit) if data and data.is_valid_terrain_peering_bit(bit) else -1


func describe() -> Dictionary:
	var found := {}
	for index in atlas.get_tiles_count():
		var place := atlas.get_tile_id(index)
		var data := atlas.get_tile_data(place, 0)
		var tile := {"probability": data.probability, "frames": [], "shapes": [], "data": {}}
		for frame in atlas.get_tile_animation_frames_count(place):
			var corner := atlas.get_tile_texture_region(place, frame).position
			tile.frames.append([corner.x, corner.y, roundi(1000 * atlas.get_tile_animation_frame_duration(place, frame))])
		for shape in data.get_collision_polygons_count(0) if tiles.get_physics_layers_count() else 0:
			tile.shapes.append(Array(data.get_collision_polygon_points(0, shape)).map(func(p): return [p.x, p.y]))
		for layer in tiles.get_custom_data_layers_count():
			tile.data[tiles.get_custom_data_layer_name(layer)] = data.get_custom_data_by_layer_id(layer)
		found[place.y * atlas.get_atlas_grid_size().x + place.x] = tile
	return found


# Random strokes of every terrain, on a layer for each terrain set.
func strokes() -> Dictionary:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var found := {"painted": 0, "empty": 0, "mismatched": 0}
	for terrain_set in tiles.get_terrain_sets_count():
		var layer := new_layer()
		var painted := {}
		for stroke in 30:
			var cell := Vector2i(random.randi_range(4, SIDE - 4), random.randi_range(4, SIDE - 4))
			var cells: Array[Vector2i] = []
			for step in random.randi_range(1, 9):
				cells.append(cell)
				painted[cell] = true
				cell += [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP][random.randi_range(0, 3)]
			layer.set_cells_terrain_connect(cells, terrain_set, stroke % tiles.get_terrains_count(terrain_set), false)
		found.painted += painted.size()
		found.empty += painted.keys().filter(func(cell): return layer.get_cell_tile_data(cell) == null).size()
		for cell in cells_in(layer.get_used_rect().grow(1)):
			for joint in JOINTS:
				found.mismatched += int(terrain_at(layer, cell, joint[0]) != terrain_at(layer, cell + joint[1], joint[2]))
	return found


# How many of a block of 100 cells of the first terrain are painted, with and without ignore_empty_terrains.
func block() -> Array:
	return [true, false].map(func(ignore_empty):
		var layer := new_layer()
		layer.set_cells_terrain_connect(cells_in(Rect2i(0, 0, 10, 10)), 0, 0, ignore_empty)
		return layer.get_used_cells().size())


# A box that leans on each side of a square of the last terrain and slides along it. For each: how far it got, and the
# least and the most that it was into the square's cells.
func slide() -> Array:
	var size := float(tiles.tile_size.x)
	var layer := new_layer()
	var terrain_set := tiles.get_terrain_sets_count() - 1
	layer.set_cells_terrain_connect(cells_in(Rect2i(-7, -7, 14, 14)), terrain_set, tiles.get_terrains_count(terrain_set) - 1, false)
	var outline := CollisionShape2D.new()
	outline.shape = RectangleShape2D.new()
	outline.shape.size = Vector2.ONE * size / 2
	var body := CharacterBody2D.new()
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.add_child(outline)
	root.add_child(body)
	var found := []
	for outward: Vector2 in [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]:
		var along := outward.orthogonal()
		body.position = (outward * 7.3 - along * 5.5) * size
		var depths := []
		for tick in 100:
			await physics_frame
			body.velocity = (along - outward) * size * 4
			body.move_and_slide()
			if tick > 15:
				depths.append(7.25 - body.position.dot(outward) / size)
		found.append([body.position.dot(along) / size + 5.5, depths.min(), depths.max()])
	return found


# The colors that the screen shows, one after another, in the middle of a tile of the lowest terrain.
func play() -> Array:
	var layer := new_layer()
	layer.set_cells_terrain_connect(cells_in(Rect2i(0, 0, 3, 3)), 0, 0, false)
	var shown := []
	for tick in 100:
		await RenderingServer.frame_post_draw
		var blue := root.get_texture().get_image().get_pixelv(tiles.tile_size * 3 / 2).b8
		if tick > 1 and (shown.is_empty() or shown.back() != blue):
			shown.append(blue)
	return shown
