# These live outside the repository, where Go's tools do not walk into them.
command -v npm >/dev/null || debian_install npm
if ! cmp -s .ci/page/package-lock.json "$TOOLS/page/installed.json"; then
  mkdir -p "$TOOLS/page"
  cp .ci/page/package*.json "$TOOLS/page/"
  npm ci --silent --ignore-scripts --no-audit --prefix "$TOOLS/page"
  cp .ci/page/package-lock.json "$TOOLS/page/installed.json"
fi
cp .ci/page/eslint.config.js "$TOOLS/page/"
