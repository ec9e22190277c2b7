package sketch

import (
	"slices"
	"strings"
)

// These words give nothing a meaning by themselves. They only say how far another word's can be trusted.
var (
	// harms would be too rash a reason to call a thing a hazard, as in "fire_flower", but are one not to stand on it.
	harms = strings.Fields("hurt harm harmful damage dmg pain painful poison poisonous toxic venom magma molten fire fiery flame burn hot " +
		"electric electrified shock zap laser crush crusher fatal die dead doom spiky spikey sharp blade abyss void cactus cacti quicksand evil angry")
	// structures are the words for ground that no pickup or ornament is called by.
	structures = strings.Fields("ground terrain wall walls floor floors ceiling slope slopes block blocks")
	// qualifiers say where or how large a thing is, and not what.
	qualifiers = strings.Fields("left right top bottom up down upper lower middle mid center centre inner outer north south east west " +
		"big small large long short high low tall wide thick invisible static new tile tiles layer map object objects shape shapes " +
		"rect rectangle box polygon grass sand wood wooden snow a b c " +
		"red green blue yellow orange purple pink white black gray grey gold golden silver bronze full half extra")
	// fittings leave a harmless thing harmless, as in "SignPost".
	fittings = strings.Fields("post board bubble manager controller changer change emitter source sprite flag pole stone")
	// backdrops are what a picture or a region is often called, but which could be ground in a level that has no other.
	backdrops = strings.Fields("grass vine vines mountain mountains hill hills behind decal decals vegetation waterfall leaves banner cobweb " +
		"shrub shrubs window windows ornament ornaments doodad doodads dressing building buildings room rooms bounds cutscene waypoint waypoints patrol path route")
	// notForEveryone says that a wall may not stop the player.
	notForEveryone = strings.Fields("secret false ghost npc npcs ai bot")
	regions        = strings.Fields("zone area trigger region volume box plane line pit fall floor barrier field")
	// throwsOrDrops holds the labels of ground that a player cannot simply stand on.
	throwsOrDrops = []string{"spring", "conveyor", "block that gives way"}
)

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(split(name), func(word string) bool { return slices.Contains(words, word) })
}

// namesHarm reports whether a word of the name speaks of harm, in any of its forms, as "killing" and "spiked" do.
func namesHarm(name string) bool {
	return slices.ContainsFunc(split(name), func(word string) bool {
		return slices.ContainsFunc([]string{"", "s", "es", "d", "ed", "r", "er", "ers", "y", "ing", "ful"}, func(ending string) bool {
			stem, found := strings.CutSuffix(word, ending)
			return found && (isHarm(stem) || (ending == "ing" && isHarm(stem+"e")))
		})
	})
}

func isHarm(word string) bool {
	clue, known := vocabulary[word]
	return (known && clue.Sense == Deadly) || slices.Contains(harms, word)
}

func namesGround(name string) bool {
	return slices.ContainsFunc(split(name), func(word string) bool {
		sense := lookUp(word).Sense
		return sense == Terrain || sense == Platform
	})
}

func namesPlayer(name string) bool {
	return slices.ContainsFunc(split(name), func(word string) bool {
		return strings.HasPrefix(word, "player") || word == "hero" || word == "start"
	})
}

// namesPickup reports whether a name says that a thing is taken, and not only what it looks like.
func namesPickup(name string) bool {
	return hasWord(name, "coin", "coins", "item", "items", "pickup", "pickups", "collectible", "collectibles", "collectable", "collectables", "key", "keys")
}

// namesScenery reports whether the thing itself is scenery, as a "PalmTree" is and a "TreeMonster" is not. Plants often bite.
func namesScenery(name string) bool {
	words := slices.DeleteFunc(split(name), func(word string) bool { return slices.Contains(qualifiers, word) })
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return lookUp(last).Sense == Scenery && !namesHarm(name) && (len(words) == 1 || !strings.HasPrefix(last, "plant"))
}

// isPlainName reports whether a name has no word that could change what the known ones mean.
func isPlainName(name string) bool {
	return !slices.ContainsFunc(split(name), func(word string) bool { return lookUp(word).Sense == Unknown && !saysLittle(word) })
}

func saysLittle(word string) bool {
	return slices.Contains(qualifiers, word) || slices.Contains(fillers, word)
}

// namesObstacles reports whether a solid layer is called what is put on the ground, and so does not replace it.
func namesObstacles(name string) bool {
	return hasWord(name, "obstacle", "obstacles", "blocker", "blockers")
}

// namesBackdrop reports whether the last word of a name is one of the backdrops.
func namesBackdrop(name string) bool {
	words := slices.DeleteFunc(split(name), func(word string) bool { return slices.Contains(fillers, word) })
	return len(words) > 0 && slices.Contains(backdrops, words[len(words)-1]) && !namesHarm(name)
}

// namesDecoration reports whether a layer is called what is surely behind the game, as a foreground or a layer of props need not be.
func namesDecoration(name string) bool {
	return hasWord(name, "background", "backgrounds", "backdrop", "bg", "deco", "decor", "decoration", "decorations", "decorative", "scenery")
}
