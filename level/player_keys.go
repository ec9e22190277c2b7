package level

import (
	"reflect"
	"strings"
)

// playerFields holds the index of each of a player's fields, by its key.
var playerFields = func() map[string]int {
	indexes := map[string]int{}
	for field := range reflect.TypeFor[Player]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		indexes[key] = field.Index[0]
	}
	return indexes
}()

func (p *Player) field(key string) reflect.Value {
	index, declared := playerFields[key]
	if !declared {
		panic("level: the player has no key " + key)
	}
	return reflect.ValueOf(p).Elem().Field(index)
}

// Number returns the number of a key, such as "jump_speed". It panics if the player has no such number.
func (p *Player) Number(key string) float64 {
	field := p.field(key)
	if field.CanInt() {
		return float64(field.Int())
	}
	return field.Float()
}

// SetNumber is the inverse of [Player.Number]. A key that is a whole number takes the whole part.
func (p *Player) SetNumber(key string, value float64) {
	if field := p.field(key); field.CanInt() {
		field.SetInt(int64(value))
	} else {
		field.SetFloat(value)
	}
}
