# The long tests that fit in CI's time: 600 runs in Godot, three seeds of each preset in z3, the ports' agreement, and those that have no short version.
# The slowest package comes first, so that the others run beside it.
engines='ControllerWins|TheModelFollows|ToTheBit|EveryDelay|OwnController|IsQuiet|Z3Proves'
program='PastALimit|Installed|TheManuals|InChromium|Tampering|OnlyOurOwn|KeepsWeakening|AddonsGame|RoundBody|Habits'
go test -tags full -timeout 12m -run "$engines|$program" \
  ./export/godot ./cmd/surefoot ./export/smt ./export/unity ./cmd/surefoot/internal/calibrate ./cmd/surefoot/internal/studio
