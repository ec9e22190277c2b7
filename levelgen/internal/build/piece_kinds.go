package build

// pieceBuilders holds how to build each kind of set piece, by its key in the [pieces] table. A set piece is a
// self-contained stretch that stands between groups, with its own ground, shapes and segments.
//
// Each function lays the level's nth piece of its kind, counting from 0, on from the end of the ground.
// It returns false if the player cannot do it.
//
// The player comes in on level ground, at top speed and at least half a body short of its end, and must
// leave so too. The ground may rise, but not sink, except to [challenges.Void]. Each piece is built twice:
// once in a trial, to learn what room it needs, and then in its place. It gets the same random
// numbers and difficulty both times, and should decide by nothing else but the player.
var pieceBuilders = map[string]func(b *Builder, nth int) bool{
	"jump_gates":     (*Builder).jumpGate,
	"speed_gates":    (*Builder).speedGate,
	"air_jump_gates": (*Builder).airJumpGate,
	"gravity_gates":  (*Builder).gravityGate,
	"key_gates":      (*Builder).keyGate,
	"relics":         (*Builder).relic,
	"fires":          (*Builder).fire,
	"ferries":        (*Builder).ferry,
	"lifts":          (*Builder).lift,
	"crushers":       (*Builder).crushers,
	"saws":           (*Builder).saws,
	"patrols":        (*Builder).patrol,
	"guards":         (*Builder).guard,
	"balls":          (*Builder).ball,
	"rallies":        (*Builder).rally,
	"duels":          (*Builder).duel,
	"skirmishes":     (*Builder).skirmish,
}
