# Takes a stock CharacterBody2D through each scene in routes.json, a move at a time, and writes how far it came.
extends SceneTree

const TICK = 1.0 / 60

var rules
var cell
var hero
var coins
var goal
var walls
var is_hurt
var is_at_goal


func _initialize():
	var given = JSON.parse_string(FileAccess.get_file_as_string("routes.json"))
	rules = given.movement
	var found = {}
	await physics_frame
	for path in given.routes:
		var scene = load(path).instantiate()
		root.add_child(scene)
		set_stage(scene)
		for frame in 3:
			await physics_frame
		var all = coins.size()
		found[path] = {"end": follow(given.routes[path]), "coins": all, "missed": coins.size()}
		scene.free()
	FileAccess.open("found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func set_stage(scene):
	walls = scene.get_node("roles")
	cell = walls.tile_set.tile_size.x
	coins = get_nodes_in_group("coin").map(box_of)
	goal = box_of(get_first_node_in_group("flag"))
	is_hurt = false
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(rules.body[0], rules.body[1]) * cell
	shape.position.y = -shape.shape.size.y / 2
	hero = CharacterBody2D.new()
	hero.add_child(shape)
	hero.position = get_first_node_in_group("player").position
	scene.add_child(hero)


func box_of(sprite):
	return Rect2(sprite.position - Vector2(0.5, 1) * cell, Vector2.ONE * cell)


# The script that Godot offers for a new character, with a stick that is tilted toward `x`.
func tick(x, jumps):
	if not hero.is_on_floor():
		hero.velocity.y += rules.gravity * cell * TICK
	if jumps and hero.is_on_floor():
		hero.velocity.y = -sqrt(2 * rules.gravity * rules.jump) * cell
	hero.velocity.x = clamp((x * cell - hero.position.x) / TICK, -rules.speed * cell, rules.speed * cell)
	hero.move_and_slide()

	var size = Vector2(rules.body[0], rules.body[1]) * cell
	var body = Rect2(hero.position - Vector2(size.x / 2, size.y), size)
	coins = coins.filter(func(coin): return not coin.intersects(body))
	is_at_goal = is_at_goal or goal.intersects(body)
	var inner = body.grow(-hero.safe_margin)
	for corner in [inner.position, inner.end, Vector2(inner.position.x, inner.end.y), Vector2(inner.end.x, inner.position.y)]:
		var tile = walls.get_cell_tile_data(walls.local_to_map(corner))
		is_hurt = is_hurt or (tile != null and tile.get_custom_data("class") == "hazard")


func walk_to(x):
	for left in 2000:
		if hero.is_on_floor() and abs(hero.position.x - x * cell) < 0.005 * cell:
			return
		tick(x, false)


# It steers by how far through its arc it is, since a higher jump takes longer.
func fly(move):
	var last = move.across.size() - 1
	for time in 600:
		var planned = time * move.pace if move.jumps else time
		tick(move.across[min(last, int(planned + 0.5))], move.jumps and time == 0)
		if time > 0 and hero.is_on_floor() and planned >= last:
			return


func follow(moves):
	for index in moves.size():
		var move = moves[index]
		is_at_goal = false
		walk_to(move.from)
		fly(move)
		if is_at_goal and not is_hurt and index == moves.size() - 1:
			return "goal"
		if is_hurt or abs(hero.position.y - move.floor * cell) > 0.1 * cell:
			return "move %d from %s ended at %s" % [index, move.from, hero.position / cell]
	return "the route ended at %s" % (hero.position / cell)
