package moves

// The keys of running.
var (
	RunSpeed        = NewKey("run_speed", Speed, 40, 1500)
	Acceleration    = NewKey("acceleration", Rate, 600, 6000)
	Braking         = NewKey("braking", Rate, 600, 6000)
	AirAcceleration = NewKey("air_acceleration", Rate, 300, 6000)
	AirBraking      = NewKey("air_braking", Rate, 300, 6000)
)

// The speed moves toward the direction that is held, or toward rest.
var _ = Define(Move{
	Name: "run",
	Rules: []Rule{
		{Phase: Steering, All: Stands | Steers, Do: []Action{{Verb: Steer, Amount: RunSpeed, Rate: Acceleration}}},
		{Phase: Steering, All: Stands, None: Steers, Do: []Action{{Verb: Steer, Amount: RunSpeed, Rate: Braking}}},
		{Phase: Steering, All: Steers, None: Stands, Do: []Action{{Verb: Steer, Amount: RunSpeed, Rate: AirAcceleration}}},
		{Phase: Steering, None: Stands | Steers, Do: []Action{{Verb: Steer, Amount: RunSpeed, Rate: AirBraking}}},
	},
})
