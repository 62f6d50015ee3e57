# Loads each scene that jobs.json lists, does what its job asks, and writes what it found to found.json.
extends SceneTree


func _initialize() -> void:
	var found := {}
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		print("scene ", job.scene)
		var view := SubViewport.new()
		view.transparent_bg = true
		root.add_child(view)
		var scene: Node = load("res://" + job.scene).instantiate()
		view.add_child(scene)
		await physics_frame
		found[job.scene] = {"nodes": describe(scene, scene), "stops": await walk(view, job.get("walks", []))}
		if job.has("frame"):
			# A render has nothing behind the map.
			if scene.has_node("background color"):
				scene.get_node("background color").hide()
			await photograph(view, job.frame, job.scene + ".shot")
		view.free()
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func plain(value: Variant) -> Variant:
	if value is Color:
		return {"Color": value.to_html()}
	if value is String:
		return {"String": value.to_utf8_buffer().hex_encode()}
	if value is Array:
		return value.map(plain)
	if value is Dictionary:
		return {"Dictionary": value.keys().map(func(key): return [plain(key), plain(value[key])])}
	return value


func describe(node: Node, scene: Node) -> Array:
	var meta := {}
	for key in node.get_meta_list():
		meta[key] = node.get_meta(key)
	var about := {"path": plain(String(scene.get_path_to(node))), "type": node.get_class(), "meta": plain(meta)}
	about.groups = plain(Array(node.get_groups()).map(func(group): return String(group)))
	if node is Node2D:
		about.merge({"at": [node.global_position.x, node.global_position.y], "sorts": node.y_sort_enabled})
	if node is Label:
		about.text = plain(node.text)
	if node is TileMapLayer:
		about.merge(cells_of(node))
	if node is AnimatedSprite2D:
		node.pause()
		node.frame = 0
		about.frames = node.sprite_frames.get_frame_count("default")
	var all := [about]
	for child in node.get_children():
		all += describe(child, scene)
	return all


# Each cell with the middle of its picture and the index of its tile, and each tile as it is drawn.
func cells_of(layer: TileMapLayer) -> Dictionary:
	var indices := {}
	var tiles := []
	var cells := []
	for cell in layer.get_used_cells():
		var data := layer.get_cell_tile_data(cell)
		var key := [layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)]
		if not indices.has(key):
			indices[key] = tiles.size()
			var atlas: TileSetAtlasSource = layer.tile_set.get_source(key[0])
			var frames := []
			for frame in atlas.get_tile_animation_frames_count(key[1]):
				var region := atlas.get_tile_texture_region(key[1], frame)
				var milliseconds := roundi(1000 * atlas.get_tile_animation_frame_duration(key[1], frame))
				frames.append([region.position.x, region.position.y, region.size.x, region.size.y, milliseconds])
			var flips := [data.flip_h != layer.is_cell_flipped_h(cell), data.flip_v != layer.is_cell_flipped_v(cell)]
			flips.append(data.transpose != layer.is_cell_transposed(cell))
			tiles.append({"image": atlas.texture.resource_path, "frames": frames, "flips": flips, "terrain": data.terrain})
		var middle := layer.to_global(layer.map_to_local(cell)) - Vector2(data.texture_origin)
		cells.append([cell.x, cell.y, indices[key], middle.x, middle.y])
	return {"cells": cells, "tiles": tiles}


# How far a small body gets on each straight walk, as a part of the way.
func walk(view: SubViewport, walks: Array) -> Array:
	var outline := CollisionShape2D.new()
	outline.shape = CircleShape2D.new()
	outline.shape.radius = 1
	var body := CharacterBody2D.new()
	body.add_child(outline)
	view.add_child(body)
	await physics_frame
	await physics_frame
	return walks.map(func(way):
		body.position = Vector2(way[0], way[1])
		var whole := Vector2(way[2], way[3]) - body.position
		var steps := ceili(whole.length() / 4)
		for step in steps:
			if body.move_and_collide(whole / steps):
				break
		return (body.position - Vector2(way[0], way[1])).length() / whole.length())


func photograph(view: SubViewport, frame: Array, path: String) -> void:
	view.size = Vector2i(frame[2], frame[3])
	view.canvas_transform = Transform2D(0, -Vector2(frame[0], frame[1]))
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://" + path)
