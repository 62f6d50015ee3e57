# Steers the sample game's hero along each list of steps in walks.json, a cell a step, and prints what came of each.
extends SceneTree

const WAYS = {"left": Vector2i.LEFT, "right": Vector2i.RIGHT, "up": Vector2i.UP, "down": Vector2i.DOWN}


func _initialize() -> void:
	var found := []
	for steps in JSON.parse_string(FileAccess.get_file_as_string("walks.json")):
		paused = false
		change_scene_to_file("res://main.tscn")
		for tick in 3:
			await physics_frame
		found.append(await walk(steps))
	print("FOUND ", JSON.stringify(found))
	quit()


func walk(steps: Array) -> Dictionary:
	var game := current_scene
	var hero: Node2D = game.find_child("Hero", true, false)
	var rules: Label = game.find_child("Rules")
	var frames := {}
	var target := hero.global_position
	for step in steps:
		var way := Vector2(WAYS[step])
		target += way * hero.cell.x
		Input.action_press("ui_" + step)
		for tick in 30:
			await physics_frame
			if not is_instance_valid(hero):
				Input.action_release("ui_" + step)
				return {"says": "started again"}
			frames["%s %d" % [hero.sprite.animation, hero.sprite.frame]] = true
			if (target - hero.global_position).dot(way) < 0.5:
				break
		Input.action_release("ui_" + step)
	var cell: Vector2i = hero.cell_of(hero)
	return {"says": rules.text, "cell": [cell.x, cell.y], "frames": frames.size(), "doors": rules.with_role("door").size()}
