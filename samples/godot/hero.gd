# Walks with the arrow keys, from where the map says to start.
extends CharacterBody2D

const SPEED := 120.0
const FACINGS: Array[String] = ["n", "ne", "e", "se", "s"]

var facing := "s"

@onready var sprite: AnimatedSprite2D = $Sprite


func _ready() -> void:
	sprite.offset = -Vector2(sprite.sprite_frames.get_frame_texture(sprite.animation, 0).get_meta("pivot"))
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
		facing = FACINGS[roundi(absf(Vector2.UP.angle_to(way)) / (PI / 4))]
		sprite.flip_h = way.x < 0
	sprite.play(("walk_" if way else "stand_") + facing)
