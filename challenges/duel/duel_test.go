package duel_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/duel"
	"github.com/surefoot-pcg/surefoot/level"
)

func Example() {
	d := &level.Duel{Stack: []int{20, 17, 24, -30, 27}, Margin: 3}
	for depth := range 4 {
		fmt.Println("depth", depth, "gives", duel.Minimax(d, duel.State{}, depth))
	}
	proof := cert.EncounterProof{Verdict: cert.Proven, Controller: cert.ByTable, Table: duel.Table(d.Stack)}
	fmt.Println(duel.Value(d.Stack), proof.Table, duel.Check(d, &proof))
	// Output:
	// depth 0 gives 0
	// depth 1 gives 20
	// depth 2 gives 3
	// depth 3 gives -3
	// -3 [-3 23 -6 -30 0 0] <nil>
}

func randomDuel(random *rand.Rand, size int) *level.Duel {
	d := &level.Duel{Stack: make([]int, size), Margin: random.IntN(10)}
	for i := range d.Stack {
		d.Stack[i] = random.IntN(61) - 30
	}
	return d
}

func TestEveryMethodEqualsMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		d := randomDuel(random, 2+random.IntN(13))
		table, full := duel.Table(d.Stack), len(d.Stack)
		if want := duel.Minimax(d, duel.State{}, full); table[0] != want || duel.Value(d.Stack) != want {
			t.Fatalf("%v: minimax gives %d, the table %d and the constant-space form %d", d.Stack, want, table[0], duel.Value(d.Stack))
		}
		for s := (duel.State{}); !s.Won && !s.Lost; s = duel.Step(d, s, 1+random.IntN(2)) {
			for depth := 1; depth <= full; depth++ {
				want := duel.Minimax(d, s, depth)
				if got := duel.AlphaBeta(d, s, depth); got != want {
					t.Fatalf("%v from %+v at depth %d: alpha-beta gives %d, not %d", d.Stack, s, depth, got, want)
				}
				if got := duel.Minimax(d, duel.Step(d, s, duel.BestMove(d, s, depth)), depth-1); got != want {
					t.Fatalf("%v from %+v at depth %d: the best move gives %d, not %d", d.Stack, s, depth, got, want)
				}
			}
			if duel.BestMove(d, s, 0) != duel.BestMove(d, s, full) {
				t.Fatalf("%v from %+v: the table's move is not that of full minimax", d.Stack, s)
			}
		}
	}
}

// ends reports whether every play ends as wanted, when one side goes by the table and the other tries everything.
func ends(d *level.Duel, table []int, s duel.State, won bool) bool {
	switch {
	case s.Won || s.Lost:
		return s.Won == won
	case s.OpponentsTurn != won:
		return ends(d, table, duel.Step(d, s, duel.Take(d.Stack, table, s.Next)), won)
	}
	return ends(d, table, duel.Step(d, s, 1), won) && ends(d, table, duel.Step(d, s, 2), won)
}

func TestVerdictsAgreeWithEveryPlayAndNoEntryCanChange(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		d := randomDuel(random, 2+random.IntN(11))
		table := duel.Table(d.Stack)
		for _, verdict := range []cert.Verdict{cert.Proven, cert.Refuted} {
			proof := cert.EncounterProof{Verdict: verdict, Controller: cert.ByTable, Table: slices.Clone(table)}
			if err := duel.Check(d, &proof); (err == nil) != ends(d, table, duel.State{}, verdict == cert.Proven) {
				t.Fatalf("%+v as %s: %v", d, verdict, err)
			}
			if proof.Table[random.IntN(len(table))] += 1 - 2*random.IntN(2); duel.Check(d, &proof) == nil {
				t.Fatalf("%+v: the table %v was accepted", d, proof.Table)
			}
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			d := randomDuel(rand.New(rand.NewPCG(3, 3)), size)
			proof := cert.EncounterProof{Verdict: cert.Proven, Controller: cert.ByTable, Table: duel.Table(d.Stack)}
			d.Margin = -proof.Table[0]
			for b.Loop() {
				if err := duel.Check(d, &proof); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/number")
		})
	}
}
