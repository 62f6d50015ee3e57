# Walks with the arrow keys, from where the map says to start.
extends CharacterBody2D

const SPEED := 120.0

# The sheet's rows face north, north-east, east, south-east and south.
var row := 4

@onready var sprite: Sprite2D = $Sprite


func _ready() -> void:
	global_position = get_tree().get_first_node_in_group("start").get_node("shape").global_position
	var sea: TileMapLayer = $"../World/sea"
	var corner := sea.get_used_rect().end * sea.tile_set.tile_size
	$Camera.limit_right = corner.x
	$Camera.limit_bottom = corner.y
	# Among the trees and houses, whatever stands lower is drawn later.
	reparent.call_deferred($"../World/objects")


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = way * SPEED
	move_and_slide()
	if way:
		row = roundi(absf(Vector2.UP.angle_to(way)) / (PI / 4))
		sprite.flip_h = way.x < 0
	sprite.frame_coords = Vector2i(6 + int(Time.get_ticks_msec() / 100.0) % 6 if way else 0, row)
