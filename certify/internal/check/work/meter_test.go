package work_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Certificates that have been written fit the limit at these prices.
func TestPricesStayAsTheyWere(t *testing.T) {
	t.Parallel()
	for price, steps := range map[work.Price]int{
		work.Step: 100, work.Lookup: 25, work.Scan: 12, work.Comparison: 6, work.Containment: 3,
		work.Slip: 400, work.Slab: 1600, work.Band: 2400,
	} {
		meter := work.New(t.Context(), new(physics.World))
		meter.Pay(price, 100)
		if meter.Used() != steps {
			t.Errorf("100 at the price %d cost %d steps, not %d", price, meter.Used(), steps)
		}
	}
}

func TestAMeterRefusesOnlyPastItsBudgetAndAddsUpAllItsBudgets(t *testing.T) {
	t.Parallel()
	meter := work.New(t.Context(), new(physics.World))
	meter.Pay(work.Step, 7)
	meter.Reset(10)
	if err := meter.Spend(work.Step, 10, physics.Rect{}); err != nil {
		t.Error(err)
	}
	if err := meter.Spend(work.Step, 1, physics.Rect{}); err == nil {
		t.Error("a step past the budget was allowed")
	}
	if meter.Used() != 18 {
		t.Errorf("%d steps were used, not 18", meter.Used())
	}
}
