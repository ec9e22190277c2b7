# The long tests that fit in CI's time: 600 runs in Godot, ten seeds of each preset in z3, and those that have no short version.
# The slowest package comes first, so that the others run beside it.
go test -tags full -timeout 12m ./export/godot ./cmd/surefoot ./export/smt ./cmd/surefoot/internal/studio \
  -run 'ControllerWins|PastALimit|Installed|TheManuals|Z3Proves|InChromium'
