# Walks with the arrow keys on any baked top-down map, from where the map says to start.
extends CharacterBody2D

# In cells a second.
const SPEED := 4.0
const FACINGS: Array[String] = ["n", "ne", "e", "se", "s"]

var facing := "s"

@onready var sprite: AnimatedSprite2D = $Sprite
@onready var ground: TileMapLayer = $"../World".find_children("*", "TileMapLayer")[0]
@onready var cell := ground.tile_set.tile_size


func _ready() -> void:
	var frame := sprite.sprite_frames.get_frame_texture(sprite.animation, 0)
	sprite.offset = -Vector2(frame.get_meta("pivot", Vector2(frame.get_width() / 2.0, frame.get_height())))
	$Feet.shape.radius = cell.x / 4.0
	$Camera.zoom = Vector2.ONE * maxf(1, floorf(32.0 / cell.x))
	$Camera.limit_right = ground.get_used_rect().end.x * cell.x
	$Camera.limit_bottom = ground.get_used_rect().end.y * cell.y
	for thing in $"../World".find_children("*", "Node2D"):
		if thing.is_in_group("start") or thing.get_meta("role", "") == "start":
			global_position = ground.to_global(ground.map_to_local(cell_of(thing)))
			thing.hide()
	# Among the trees and houses, whatever stands lower is drawn later.
	if has_node("../World/objects"):
		reparent.call_deferred($"../World/objects")


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = way * SPEED * cell.x
	move_and_slide()
	if way:
		facing = FACINGS[roundi(absf(Vector2.UP.angle_to(way)) / (PI / 4))]
		sprite.flip_h = way.x < 0
	animate("walk" if way else "stand")


# The cell that a thing stands in. A sprite's origin is at its feet, and an area's at its corner.
func cell_of(thing: Node2D) -> Vector2i:
	var place: Vector2 = thing.get_node("shape").global_position if thing is Area2D else thing.global_position
	return ground.local_to_map(ground.to_local(place + Vector2.UP))


# Art with none of these tags plays its first animation while it walks.
func animate(action: String) -> void:
	for tag in [action + "_" + facing, action + "_e", action]:
		if sprite.sprite_frames.has_animation(tag):
			sprite.play(tag)
			return
	if action == "walk":
		sprite.play()
	else:
		sprite.stop()
