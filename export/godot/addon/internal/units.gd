@tool
extends RefCounted
## Rounds a file's figures to the checker's integers, exactly as it does.

const PIXEL := 65536


static func fixed(pixels: float) -> int:
	return roundi(pixels * PIXEL)


## From px/s to units a tick.
static func speed(pixels_per_second: float, tick_rate: int) -> int:
	return nearest(fixed(pixels_per_second), tick_rate)


static func ticks(seconds: float, tick_rate: int) -> int:
	return nearest(fixed(seconds) * tick_rate, PIXEL)


## Divides by a positive number, rounding halves away from zero.
static func nearest(a: int, b: int) -> int:
	return quotient(a + signi(a) * (b >> 1), b)


## Divides, rounding toward zero.
static func quotient(a: int, b: int) -> int:
	@warning_ignore("integer_division")
	return a / b


## Reads a figure of a table. One that was left out is 0.
static func figure(table: Dictionary, key: String) -> float:
	return table.get(key, 0.0)
