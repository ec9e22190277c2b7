# conda-forge's build saves compiling the linter, which takes minutes.
if [ ! -x "$TOOLS/bin/golangci-lint" ]; then
  if command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$TOOLS/golangci-lint" -c conda-forge golangci-lint=2.12.2
    ln -sf "$TOOLS/golangci-lint/bin/golangci-lint" "$TOOLS/bin/"
  else
    GOBIN=$TOOLS/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
  fi
fi
