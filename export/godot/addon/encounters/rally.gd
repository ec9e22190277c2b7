@tool
extends "game.gd"
## A paddle at x = 0 returns a bouncing ball. The y axis points up.

var width: int
var height: int
var paddle_reach: int
var returns_needed: int
var ball: Vector2i
var velocity: Vector2i
## The height of the paddle's middle.
var paddle: int
var returns := 0

var _speed: Vector2i
var _paddle_speed: int


func _init(numbers: Dictionary, ball_height: int, paddle_height: int, up: bool) -> void:
	width = numbers["width"]
	height = numbers["height"]
	paddle_reach = numbers["paddle_reach"]
	returns_needed = numbers["returns"]
	_speed.x = numbers["ball_vx"]
	_speed.y = numbers["ball_vy"]
	_paddle_speed = numbers["paddle_speed"]
	ball = Vector2i(width, ball_height)
	paddle = paddle_height
	_send(up)


## Plays a tick. If the opponent returns the ball in it, up says which way.
func step(buttons: int, up: bool) -> void:
	paddle = clampi(paddle + Pad.axis(buttons, Pad.DOWN, Pad.UP) * _paddle_speed, 0, height)
	ball += velocity
	if ball.y >= height:
		ball.y = 2 * height - ball.y
		velocity.y = -_speed.y
	elif ball.y <= 0:
		ball.y = -ball.y
		velocity.y = _speed.y
	if ball.x >= width:
		ball.x = 2 * width - ball.x
		_send(up)
	elif ball.x <= 0 and absi(ball.y - paddle) <= paddle_reach:
		ball.x = -ball.x
		velocity.x = _speed.x
		returns += 1
		won = returns == returns_needed
	elif ball.x <= 0:
		ball.x = 0
		lost = true


func decide(_proof: Dictionary) -> int:
	return Pad.UP if ball.y > paddle else Pad.DOWN if ball.y < paddle else 0


func _send(up: bool) -> void:
	velocity = Vector2i(-_speed.x, _speed.y if up else -_speed.y)
