package unity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/challenges/games"
	"github.com/surefoot-pcg/surefoot/challenges/rally"
	"github.com/surefoot-pcg/surefoot/challenges/sheets"
	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// A bout records one playing of a small random encounter, in the rows that testdata/driver/BoutVectors.cs writes.
// The player is the controller, but for one tick in so many.
type bout struct {
	testworld.Source
	encounter level.Encounter
	proof     cert.EncounterProof
	job       job
	rows      [][]int64
	slips     int
	met       func(...meeting)
}

const longestBout = 150

func (b *bout) choose(decided physics.Buttons) physics.Buttons {
	if b.OneIn(b.slips) {
		return physics.Buttons(b.IntN(32))
	}
	return decided
}

func (b *bout) add(decided, held physics.Buttons, moves []int, won, lost bool, state ...int) {
	b.job.Inputs, b.job.Moves = append(b.job.Inputs, byte(held)), append(b.job.Moves, moves)
	b.rows = append(b.rows, numbers(slices.Concat([]int{int(decided)}, state, []int{bit(won) + 2*bit(lost)})...))
	kind := string(b.encounter.Kind)
	b.met(meeting{kind + " won", won}, meeting{kind + " lost", lost})
}

func (b *bout) rally() {
	r := &level.Rally{Width: 1 + b.IntN(40), Height: 1 + b.IntN(30), PaddleReach: b.IntN(8), PaddleSpeed: b.IntN(6), Returns: 1 + b.IntN(4)}
	r.BallVX, r.BallVY = 1+b.IntN(min(r.Width, 9)), b.IntN(min(r.Height, 4)+1)
	b.encounter.Rally, b.proof.Controller = r, cert.FixedSpeed
	b.job.Serve = &cert.Serve{Ball: b.IntN(r.Height + 1), Paddle: b.IntN(r.Height + 1), Up: b.OneIn(2)}
	for s := rally.Start(r, *b.job.Serve); !s.Won && !s.Lost && len(b.rows) < longestBout; {
		brisk := *r
		brisk.PaddleSpeed = 1
		decided := [...]physics.Buttons{physics.Down, 0, physics.Up}[1+rally.Move(&brisk, cert.FixedSpeed, s, s)]
		was, held, up := s, b.choose(decided), b.IntN(2)
		move := rally.Buttons(r, held.String())
		s = rally.Step(r, s, move, up == 1)
		b.add(decided, held, []int{up}, s.Won, s.Lost, s.X, s.Y, s.VX, s.VY, s.Paddle, s.Returns)
		b.met(meeting{"ball at the top", was.Y+was.VY > r.Height}, meeting{"ball at the floor", was.Y+was.VY < 0},
			meeting{"opponent's return", s.VX < 0 && was.VX > 0}, meeting{"paddle stopped", s.Paddle != was.Paddle+move},
			meeting{"return off the paddle's end", s.Returns > was.Returns && max(s.Y-s.Paddle, s.Paddle-s.Y) == r.PaddleReach})
	}
}

func (b *bout) duel() {
	d := &level.Duel{Stack: make([]int, 2+b.IntN(20)), Margin: b.IntN(4), Depth: b.IntN(7)}
	for i := range d.Stack {
		d.Stack[i] = b.IntN(13) - 4
	}
	b.encounter.Duel, b.proof.Controller, b.proof.Table = d, cert.ByTable, duel.Table(d.Stack)
	if b.OneIn(2) {
		d.Depth, d.Margin = 0, max(-b.proof.Table[0], 0)
	}
	for s := (duel.State{}); !s.Won && !s.Lost; {
		perfect, best := duel.Take(d.Stack, b.proof.Table, s.Next), duel.BestMove(d, s, d.Depth)
		decided, take := [...]physics.Buttons{physics.Left, physics.Right}[perfect-1], perfect
		if s.OpponentsTurn {
			decided, take = 0, best
		}
		if b.OneIn(b.slips) {
			take = 3 - take
		}
		tie := d.Depth > 0 && duel.Minimax(d, duel.Step(d, s, 1), d.Depth-1) == duel.Minimax(d, duel.Step(d, s, 2), d.Depth-1)
		s = duel.Step(d, s, take)
		b.add(decided, 0, []int{take}, s.Won, s.Lost, best, s.Next, s.Player, s.Opponent)
		b.met(meeting{"short-sighted move", best != perfect}, meeting{"tie", tie}, meeting{"won by just the margin", s.Won && s.Player+d.Margin == s.Opponent})
	}
}

func (b *bout) skirmish() {
	k := &level.Skirmish{Length: 1 + b.IntN(40), RedLine: b.IntN(5)}
	fighter := func(health, leastSpeed int) level.Fighter {
		return level.Fighter{X: b.IntN(k.Length + 1), Health: health, Speed: leastSpeed + b.IntN(3), Damage: 1 + b.IntN(3), Range: b.IntN(6)}
	}
	k.Hero = fighter(5+b.IntN(60), 1)
	for range 1 + b.IntN(3) {
		k.Enemies = append(k.Enemies, fighter(1+b.IntN(12), 0))
	}
	for range b.IntN(4) {
		k.Packs = append(k.Packs, level.Pack{X: b.IntN(k.Length + 1), Heal: 1 + b.IntN(20)})
	}
	bot := skirmish.Bot{Need: b.IntN(70), Trigger: b.IntN(k.Hero.Range + 1)}
	b.encounter.Skirmish, b.proof.Controller, b.proof.Need, b.proof.Trigger = k, cert.Survivor, bot.Need, bot.Trigger
	for s := skirmish.Start(k); !s.Won && !s.Lost && len(b.rows) < longestBout; {
		was, calm := s, bot
		decided, state := physics.ParseButtons(bot.Decide(k, &s)), skirmish.Charge(k, &s)
		held, moves := b.choose(decided), slices.Clone(state)
		for i := range moves {
			moves[i] = testworld.Pick(b.Source, moves[i], b.IntN(3)-1)
		}
		s = skirmish.Step(k, s, held.String(), moves)
		state = append(state, s.Hero.X, s.Hero.Health)
		for _, enemy := range s.Enemies[:len(k.Enemies)] {
			state = append(state, enemy.X, enemy.Health)
		}
		for _, taken := range s.Taken[:len(k.Packs)] {
			state = append(state, bit(taken))
		}
		b.add(decided, held, moves, s.Won, s.Lost, state...)
		fights, packs := bot != skirmish.Bot{Need: bot.Need, Trigger: bot.Trigger}, slices.Contains(was.Taken[:len(k.Packs)], false)
		b.met(meeting{"pack", s.Taken != was.Taken}, meeting{"flight", !fights && !packs}, meeting{"cornered", bot != calm && was.Hero.Health <= bot.Need},
			meeting{"fit to fight", bot != calm && was.Hero.Health > bot.Need}, meeting{"strike with a direction held", held&physics.Jump != 0 && held&physics.Left != 0},
			meeting{"one of several killed", !s.Won && s.Enemies[0].Health == 0 && was.Enemies[0].Health > 0})
	}
}

func TestEncountersAgreeWithGo(t *testing.T) {
	var jobs []job
	var want [][][]int64
	var all []meeting
	covered := coverage{}
	met := func(meetings ...meeting) {
		covered.add(meetings)
		for _, m := range meetings {
			if !slices.Contains(all, meeting{name: m.name}) {
				all = append(all, meeting{name: m.name})
			}
		}
	}
	for seed := range testworld.Rounds(300) {
		b := bout{Source: testworld.Seeded(seed), job: job{Serve: &cert.Serve{}}, proof: cert.EncounterProof{ID: "game", Verdict: cert.Proven}, met: met}
		b.encounter, b.slips = level.Encounter{ID: "game", Kind: sheets.Kinds[seed%3]}, testworld.Pick(b.Source, 2, 10, 1000)
		[...]func(){b.rally, b.duel, b.skirmish}[seed%3]()
		b.job.Path = save(t, &cert.File{
			Format: cert.Format, Player: level.DefaultPlayer(), Level: rooms.Build("room", []level.Encounter{b.encounter}),
			Certificate: &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Encounters: []cert.EncounterProof{b.proof}},
		})
		jobs, want = append(jobs, b.job), append(want, b.rows)
	}
	covered.require(t, all)
	compareRows(t, "challenges", jobs, want)
}

// generatedRooms has the three encounters at their hardest, whose consoles are touched in the middle of a jump that could be cut.
func generatedRooms(t *testing.T, seed int) *cert.File {
	t.Helper()
	random, wish := testworld.Seeded(seed).Rand, games.Wish{Difficulty: games.Hardest, Slack: 4, TickRate: 60}
	f := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: rooms.Build("rooms", []level.Encounter{
		{ID: "rally", Kind: level.RallyEncounter, Rally: games.Rally(random, wish)},
		{ID: "duel", Kind: level.DuelEncounter, Duel: games.Duel(random, wish)},
		{ID: "skirmish", Kind: level.SkirmishEncounter, Skirmish: games.Skirmish(random, wish)},
	})}
	f.Player.JumpCut = 0.25
	c := cert.Certificate{Verdict: cert.Proven, Slack: wish.Slack, Margin: 1}
	for i := range f.Level.Encounters {
		proof, err := encounter.Prove(&f.Level.Encounters[i], encounter.Question{Slack: wish.Slack})
		if err != nil {
			t.Fatal(err)
		}
		x := 640 * float64(i)
		f.Level.Shapes[1+2*i].Points = testworld.Box(x+296, 32, x+340, 200)
		s := cert.Segment{
			Kind: cert.Encounter, Controller: proof.Controller, From: i, To: []int{i + 1}, Rank: 3 - i, Takes: []string{proof.ID},
			Entry:  cert.Footing{Rect: level.Rect{X0: x + 30, Y0: 32, X1: x + 80, Y1: 32}},
			Phases: []cert.Phase{{Hold: "R", Until: cert.XAtLeast, At: x + 240}, {Hold: "RJ", Until: cert.Grounded}, {Hold: "R", Until: cert.XAtLeast, At: x + 680}, {Until: cert.Rest}},
		}
		if i == 2 {
			s.To, s.Phases = nil, append(s.Phases[:2], cert.Phase{Hold: "R", Until: cert.Goal})
		}
		c.Encounters, c.Segments = append(c.Encounters, proof), append(c.Segments, s)
	}
	return completed(t, f, c)
}

func TestBotWinsEncountersWhileTheLevelWaits(t *testing.T) {
	for seed, tactic := range allTactics {
		f := generatedRooms(t, seed)
		path := save(t, f)
		jobs := append(botJobs(path, seed, nil), botJobs(path, seed, fields{})[0])
		for i := range jobs {
			jobs[i].Level = fields{"adversaries": tactic, "seed": fmt.Sprint(seed)}
		}
		results := mustWin(t, jobs)
		early, late := ticksInGo(t, f, 0), ticksInGo(t, f, f.Certificate.Slack)
		if ticksToWin(results[0]) != early || ticksToWin(results[1]) != late || ticksToWin(results[3]) != early {
			t.Errorf("%s: Go takes %d ticks early and %d late, and the bot %+v", tactic, early, late, results)
		}
		// The feet get within 12 px of a console 237 px after the start.
		if news := results[0].News; len(news) != 9 || !slices.Equal(news[:3], []string{"48: rally rally", "48: took rally", "48: opened rally-door"}) {
			t.Errorf("%s: the news is %q", tactic, news)
		}
	}
}

func TestBotSaysWhichEncounterItCannotWin(t *testing.T) {
	slow, unproven := generatedRooms(t, 1), generatedRooms(t, 1)
	r := slow.Level.Encounters[0].Rally
	r.PaddleSpeed, r.PaddleReach, unproven.Certificate.Encounters[1].Table = 0, 0, nil
	jobs := []job{botJobs(save(t, slow), 1, nil)[0], botJobs(save(t, unproven), 1, nil)[0]}
	jobs[0].Level = fields{"adversaries": "Flee"}
	for i, r := range drive(t, newUnity, jobs...) {
		if want := [...]string{`the rally "rally" was lost`, `the duel "duel" has no proof to play`}[i]; r.ExitCode != 1 || !strings.HasSuffix(r.Failure, want) {
			t.Errorf("want exit code 1 and %q, got %+v", want, r)
		}
	}
}

func TestAPersonPlaysADuel(t *testing.T) {
	f := yard()
	add(f, "desk", level.Item, 130, 64, 140, 80).Required = true
	add(f, "door", level.Door, 300, 64, 310, 400).Key = "desk"
	// The goal is touched with the console, and must wait for the game.
	f.Level.Goals = []level.Rect{{X0: 130, Y0: 64, X1: 140, Y1: 80}}
	f.Level.Encounters = []level.Encounter{{ID: "desk", Kind: level.DuelEncounter, Duel: &level.Duel{Stack: []int{1, 7, 2}, Margin: 1}, Room: level.Rect{X0: 20, Y0: 84, X1: 320, Y1: 184}}}
	// The key that was held on the way in is no move.
	path, arrive := save(t, f), append(slices.Repeat([]string{"D"}, 80), "")
	play := func(keys ...string) job {
		return job{Path: path, Keys: slices.Concat(arrive, keys, make([]string, 40))}
	}
	stray := play("A")
	stray.OwnBody, stray.Ignores = fields{}, "pause"
	results := drive(t, newUnity, play(), play("A"), play("D"), stray)

	// The camera is on the feet, at (120, 64), and the screen is 1280 by 720.
	screen := []string{
		"300x100 at 540,240", "90x20 at 545,280", "1", "90x20 at 645,280", "7", "90x20 at 745,280", "2",
		"Duel: you have 0 and the opponent 0; end at least 1 lower. Left takes one number, and right takes two.",
	}
	if r := results[0]; r.X != 120 || r.Hidden != 0 || !slices.Equal(r.News, []string{"4: duel desk"}) || !slices.Equal(r.Screen, screen) {
		t.Errorf("while the person thinks there is %+v", r)
	}
	for _, r := range []result{results[1], results[3]} {
		if r.Hidden != 2 || !slices.Contains(r.Log, "Won after 4 ticks") || len(r.Screen) > 0 {
			t.Errorf("taking one number should win, but gave %+v", r)
		}
	}
	if r := results[2]; r.X != 100 || r.Taken != 0 || !slices.Contains(r.Log, "Died after 4 ticks") || len(r.Screen) > 0 {
		t.Errorf("taking two should lose and start again, but gave %+v", r)
	}
}
