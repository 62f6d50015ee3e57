# Draws every frame of the SpriteFrames that are named after `--`, each at the corner of its own cell, into shot.png.
# Writes what was read of them to found.json.
extends SceneTree

const CELL := 32
const ACROSS := 16


func _initialize() -> void:
	var view := SubViewport.new()
	view.size = Vector2i.ONE * CELL * ACROSS
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	root.add_child(view)
	var found := {"frames": [], "animations": {}, "pivots": {}, "boxes": {}}
	for path in OS.get_cmdline_user_args():
		var frames: SpriteFrames = load(path)
		for animation in frames.get_animation_names():
			var steps := []
			for index in frames.get_frame_count(animation):
				var texture := frames.get_frame_texture(animation, index)
				var name := texture.resource_name
				steps.append([name, 1000 * frames.get_frame_duration(animation, index) / frames.get_animation_speed(animation)])
				if name in found.frames:
					continue
				var sprite := AnimatedSprite2D.new()
				sprite.sprite_frames = frames
				sprite.animation = animation
				sprite.frame = index
				# It is centered, so its place depends on its untrimmed size.
				var count: int = found.frames.size()
				sprite.position = Vector2(count % ACROSS, floori(count / float(ACROSS))) * CELL + texture.get_size() / 2
				view.add_child(sprite)
				found.frames.append(name)
				if texture.has_meta("pivot"):
					found.pivots[name] = [texture.get_meta("pivot").x, texture.get_meta("pivot").y]
				var box: Rect2 = texture.get_meta("slices", {}).get("hit", Rect2())
				if box.has_area():
					found.boxes[name] = [box.position.x, box.position.y, box.size.x, box.size.y]
			found.animations[animation] = {"steps": steps, "loops": frames.get_animation_loop(animation)}
	await process_frame
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://shot.png")
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()
