"$TOOLS/page/node_modules/.bin/tsc" --project internal/studio/page
"$TOOLS/page/node_modules/.bin/eslint" --config "$TOOLS/page/eslint.config.js" --max-warnings 0 internal/studio/page
