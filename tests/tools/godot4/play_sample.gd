# Holds the right arrow in the sample game, and prints how far east its hero is at four times.
extends SceneTree


func _initialize() -> void:
	var game: Node = load("res://main.tscn").instantiate()
	root.add_child(game)
	var hero: Node2D = game.get_node("Hero")
	var places := []
	await physics_frame
	Input.action_press("ui_right")
	for ticks in [1, 30, 500, 30]:
		for tick in ticks:
			await physics_frame
		places.append(hero.global_position.x)
	if DisplayServer.get_name() != "headless":
		root.get_texture().get_image().save_png("res://screen.png")
	print("FOUND ", JSON.stringify(places))
	quit()
