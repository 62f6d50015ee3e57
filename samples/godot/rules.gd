# Plays the roles of a top-down legend as `lvlpack check` proves them. With nothing to win by, it does nothing.
extends Label

var keys: Array[Dictionary] = []

@onready var hero: CharacterBody2D = $"../../Hero"
@onready var roles: TileMapLayer = get_node_or_null("../../World/roles")
@onready var things := $"../../World".find_children("*", "Node2D").filter(func(thing): return thing.has_meta("role"))


func _ready() -> void:
	set_physics_process(roles != null and not (with_role("goal") + with_role("collect")).is_empty())


func _physics_process(_delta: float) -> void:
	var here: Vector2i = hero.cell_of(hero)
	var ground := roles.get_cell_tile_data(here)
	if ground and ground.get_custom_data("class") == "hazard":
		get_tree().reload_current_scene()
		return

	for door in with_role("door"):
		if is_pushed(door) and unlock(lock_of(door)):
			remove(door)
	for key in with_role("key"):
		if hero.cell_of(key) == here:
			keys.append({"name": key.get_meta("class", "key"), "lock": lock_of(key), "spent": key.has_meta("spent")})
			remove(key)
	for prize in with_role("collect"):
		if hero.cell_of(prize) == here:
			remove(prize)

	var left := with_role("collect").size()
	var goals := with_role("goal").map(hero.cell_of)
	text = "\n".join(["%d to collect" % left] + keys.map(func(key): return key.name))
	if left == 0 and (goals.is_empty() or here in goals):
		text = "You won"
		get_tree().paused = true


func with_role(role: String) -> Array:
	return things.filter(func(thing): return thing.get_meta("role") == role)


func lock_of(thing: Node) -> String:
	return str(thing.get_meta("lock", "")).to_lower()


func is_pushed(door: Node) -> bool:
	var touch := hero.get_last_slide_collision()
	return touch != null and (touch.get_collider() == door or touch.get_collider() == door.get_node_or_null("body"))


# A key that lasts is used before one that would be spent.
func unlock(lock: String) -> bool:
	var fitting := keys.filter(func(key): return key.lock == lock)
	if fitting and fitting.all(func(key): return key.spent):
		keys.erase(fitting[0])
	return not fitting.is_empty()


func remove(thing: Node) -> void:
	things.erase(thing)
	thing.queue_free()
