# Only the tests that have a long version: thousands of seeds, and hundreds of runs in engines.
go test -tags full -timeout 12m ./cmd/surefoot ./levelgen ./certify ./certify/internal/check ./export/godot ./export/unity \
  -run 'Endless|ExportedPack|EveryClockAnd|AcceptedMeetings|RunWithMechanics|Fused|PresetsGenerate|RandomConfigs|RandomPlans|ProvenAgain|RandomLevels|ControllerWins|ProvenHandMade|BotWinsEveryPreset'
