# Only the tests that have a long version: thousands of seeds, and hundreds of runs in engines.
go test -tags full -timeout 12m ./cmd/surefoot ./levelgen ./internal/encounter ./certify ./certify/internal/check ./export/godot ./export/unity ./internal/studio/... \
  -run 'InChromium|TheWitnessWins|OnlyNearby|Arena|RoomsAndBalls|NoRoomCan|ExhaustivePlay|Endless|ExportedPack|EveryClockAnd|AcceptedMeetings|RunWithMechanics|WholeGame|Fused|PresetsGenerate|RandomConfigs|RandomPlans|ProvenAgain|RandomLevels|ControllerWins|ProvenHandMade|BotWinsEveryPreset|TestImport$|FollowsStep|BotWinsOnAGames'
