package sketch

import (
	"slices"
	"strings"
	"unicode"
)

// A Sense is what a name suggests. Where a name suggests several, the lowest wins.
type Sense uint8

// The senses.
const (
	hollow Sense = iota // this and the next count as Scenery, but beat every other word of their name
	harmless
	Active  // moves, or moves the player: the model leaves it out
	Springy // is ground that does more than carry the player
	Deadly
	Climbable
	Passable
	Platform // is one-way in a level that has other ground, and else solid
	Blocking
	Scenery
	Finish
	Pickup
	Door // is a goal if it names another level
	Spawn
	Terrain
	mainLayer // is Terrain in the name of a tile layer
	Unknown
)

// A Clue is a sense, and a label for the thing.
type Clue struct {
	Sense Sense
	Label string
	// Rank is higher for a name that says "start" more clearly.
	Rank int
	// Harmless marks Scenery that cannot bear on play, such as a camera, where a cloud might be a platform.
	Harmless bool
	// hollow marks Scenery whose name says that it is not solid.
	hollow bool
}

var vocabulary = func() map[string]Clue {
	words := map[string]Clue{}
	for _, group := range []struct {
		sense        Sense
		label, words string
	}{
		{harmless, "", "camera sign signpost text label comment checkpoint respawn save saver savepoint music sound audio dialog dialogue " +
			"tutorial destination title subtitle caption say speech message hint note narration zoom ambient ambience sfx bgm vfx"},
		{hollow, "", "nocollision nocollide nonsolid notsolid noncollidable noncolliding noncollision"},
		{Active, "enemy", "enemy enemies monster mob boss slime blob bat bird fly flies spider snail zombie goomba koopa turret cannon"},
		{Active, "moving platform", "moving movingplatform mover elevator lift swing swinging kinematic"},
		{Active, "loose body", "dynamic crate pushable movable"},
		{Active, "teleport", "teleport teleporter warp"},
		{Active, "water", "water swim"},
		{Active, "rope", "rope"},
		{Active, "wind", "wind fan updraft"},
		{Active, "power-up", "powerup upgrade ability"},
		{Active, "switch", "switch switches lever button"},
		{Springy, "spring", "spring springboard bounce bouncy bouncer bouncepad jumppad trampoline launcher booster"},
		{Springy, "breakable block", "breakable destructible destroyable"},
		{Springy, "block that gives way", "crumble crumbling fragile falling disappearing collapsing fake illusion"},
		{Springy, "conveyor", "conveyor"},
		{Deadly, "spikes", "spike thorn"},
		{Deadly, "lava", "lava acid"},
		{Deadly, "", "hazard lethal deadly death deathzone kill killzone killbox killplane danger dangerous dangerzone saw sawblade trap bomb donttouch"},
		{Climbable, "", "ladder climbable"},
		{Passable, "", "oneway onewayplatform jumpthrough jumpthru passthrough dropthrough semisolid"},
		{Platform, "", "platform"},
		{Blocking, "", "collision collide collider collidable colliding solid blocked blocking blocker obstacle impassable"},
		{Scenery, "", "background backdrop bg bgd back foreground fg fgd fore front art graphic visual image picture deco decor decoration decorative scenery detail prop parallax " +
			"sky cloud shadow shading light lighting overlay particle tree bush bushes plant flower foliage torch lamp lantern candle smoke fog mist npc"},
		{Finish, "", "goal exit finish flag flagpole princess victory nextlevel levelend endlevel"},
		{Pickup, "coin", "coin"},
		{Pickup, "gem", "gem diamond jewel crystal"},
		{Pickup, "", "item pickup collectible collectable treasure loot chest key star fruit cherry heart"},
		{Door, "", "door gate portal trigger"},
		{Spawn, "", "player hero spawn start playerspawn playerstart spawnpoint startpoint"},
		{Terrain, "", "ground terrain wall floor ceiling slope block dirt stone rock brick metal"},
		{mainLayer, "", "main world level land midground"},
	} {
		for word := range strings.FieldsSeq(group.words) {
			words[word] = Clue{Sense: group.sense, Label: group.label}
		}
	}
	return words
}()

// fillers are the words that leave "start" and "end" meaning those of the level.
var fillers = strings.Fields("the level game main player character entity body one p d info point position pos location marker zone area trigger spawner starting")

// Suggests returns the strongest clue in a name.
func Suggests(name string) Clue {
	best := Clue{Sense: Unknown}
	words := split(name)
	plain := true
	player := false
	for i, word := range words {
		phrase := ""
		for _, next := range atMost(3, words[i:]) {
			phrase += next
			if clue := lookUp(phrase); clue.Sense < best.Sense {
				best = clue
			}
		}
		player = player || strings.HasPrefix(word, "player") || word == "hero"
		plain = plain && (slices.Contains(fillers, word) || lookUp(word).Sense == Spawn || isEnding(word))
	}
	if best.Sense == Pickup {
		best = despitePickup(best, words)
	}
	if best.Sense == harmless {
		best = despiteHarmless(words)
	}
	switch {
	case best.Sense <= harmless:
		best = Clue{Sense: Scenery, Harmless: true, hollow: best.Sense == hollow}
	case plain && slices.ContainsFunc(words, isEnding):
		best = Clue{Sense: Finish}
	case best.Sense == Spawn && plain:
		best.Rank = 2
	case best.Sense == Spawn && player:
		best.Rank = 1
	case best.Sense == Spawn: // where something else is spawned
		best.Sense = Unknown
	}
	return best
}

// despiteHarmless returns the clue in a name that has a harmless word. In English the last noun is the thing:
// a "SpikeSign" is a sign, but a "TutorialWall" is a wall, and a "RespawnZone" may well kill.
func despiteHarmless(words []string) Clue {
	isRegion := func(word string) bool { return slices.Contains(regions, word) || lookUp(word).Sense == Deadly }
	if slices.Contains(words, "respawn") && slices.ContainsFunc(words, isRegion) {
		return Clue{Sense: Unknown}
	}
	for _, word := range slices.Backward(beforePreposition(words)) {
		clue := lookUp(word)
		switch {
		case clue.Sense == harmless:
			return clue
		case slices.Contains(words, "camera") && clue.Sense != Deadly: // its walls and platforms are its own
		case clue.Sense <= Blocking || clue.Sense == Terrain || (clue.Sense == Door && word != "trigger"):
			return clue
		case clue.Sense == Unknown && !saysLittle(word) && !slices.Contains(fittings, word):
			return clue
		}
	}
	return Clue{Sense: harmless}
}

// despitePickup returns the clue in a name that has the word for a pickup: a "DoorKey" is a key, but a "KeyDoor" is a door.
func despitePickup(pickup Clue, words []string) Clue {
	words = beforePreposition(words)
	for i, word := range slices.Backward(words) {
		clue := lookUp(word)
		switch {
		case clue.Sense == Pickup || lookUp(strings.Join(words[i:min(i+2, len(words))], "")).Sense == Pickup:
			return pickup
		case word == "box" || !saysLittle(word):
			return clue
		}
	}
	return pickup
}

// beforePreposition returns the words that say what a thing is, as "key" does in "key to the cellar".
func beforePreposition(words []string) []string {
	i := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"to", "for", "of", "from", "with"}, word) })
	if i > 0 {
		return words[:i]
	}
	return words
}

func isEnding(word string) bool { return word == "end" || word == "win" }

func lookUp(word string) Clue {
	for _, form := range [...]string{word, strings.TrimSuffix(word, "s")} {
		if clue, found := vocabulary[form]; found {
			return clue
		}
	}
	switch {
	case strings.HasSuffix(word, "deco"):
		return vocabulary["deco"]
	case strings.Contains(word, "ladder"):
		return vocabulary["ladder"]
	}
	return Clue{Sense: Unknown}
}

// split returns the words of a name in lower case: "isOneWay_2" has is, one and way.
func split(name string) []string {
	var spaced strings.Builder
	const longestName = 200
	if len(name) > longestName {
		name = name[:longestName]
	}
	letters := []rune(name)
	for i, c := range letters {
		if startsWord(letters, i) || !unicode.IsLetter(c) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(c) {
			spaced.WriteRune(unicode.ToLower(c))
		}
	}
	return strings.Fields(spaced.String())
}

// startsWord reports whether a letter is a capital that begins a word, as the W does in "oneWay" and in "NPCWall".
func startsWord(letters []rune, i int) bool {
	if i == 0 || !unicode.IsUpper(letters[i]) {
		return false
	}
	followsLower := unicode.IsLower(letters[i-1])
	leadsLower := i+2 < len(letters) && unicode.IsLower(letters[i+1])
	return followsLower || leadsLower
}

// Squash returns a name's letters in lower case, so that "Body Type" and "body_type" are the same.
func Squash(name string) string { return strings.Join(split(name), "") }
