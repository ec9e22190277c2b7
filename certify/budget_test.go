package certify_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestABudgetOutOfRangeIsRefused(t *testing.T) {
	t.Parallel()
	for _, budget := range []int{-1, certify.MaxBudget + 1} {
		_, err := certify.Certify(t.Context(), forAcrobat(t, wells(1), ""), certify.Options{Budget: budget})
		if fault, ok := errors.AsType[*level.Error](err); !ok || fault.Key != "budget" {
			t.Errorf("%d: got %v", budget, err)
		}
	}
}

func TestProgressAndABudgetThatIsNotNeededChangeNothing(t *testing.T) {
	t.Parallel()
	f := forAcrobat(t, testworld.Seeded(1).Maze(3, 2, testworld.Trapped), "")
	plain := certified(t, f, allChecks)

	var steps []string
	searched := false
	o := allChecks
	o.Progress = func(p certify.Progress) {
		steps = append(steps, p.Step)
		searched = searched || p.Spent > 0
		if p.Spent < 0 || p.Spent > 100 {
			t.Errorf("%+v is out of range", p)
		}
	}
	if watched := certified(t, f, o); !reflect.DeepEqual(watched, plain) {
		t.Error("watching changed the result")
	}
	steps = slices.Compact(steps)
	if !searched || !slices.Contains(steps, "looking for softlocks") || steps[len(steps)-1] != "checking the certificate" {
		t.Errorf("the steps were %q, and work was reported: %v", steps, searched)
	}

	o = allChecks
	o.Budget = 3
	if rich := certified(t, f, o); rich.Budget != 0 || !slices.Equal(rich.Claims, plain.Claims) {
		t.Errorf("it claims %v, and asks for a budget of %d", rich.Claims, rich.Budget)
	}
}
