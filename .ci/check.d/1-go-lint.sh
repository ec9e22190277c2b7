unformatted=$(gofmt -l .)
[ -z "$unformatted" ] || { echo "run gofmt -w on: $unformatted"; exit 1; }
# Its standard set includes go vet.
GOGC=400 golangci-lint run
