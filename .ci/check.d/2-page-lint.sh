"$TOOLS/page/node_modules/.bin/tsc" --project cmd/surefoot/internal/studio/page
"$TOOLS/page/node_modules/.bin/eslint" --config "$TOOLS/page/eslint.config.js" --max-warnings 0 cmd/surefoot/internal/studio/page
