version: "2"
run:
  build-tags: [full]
linters:
  default: standard
  enable: [errorlint, gocritic, gosec, misspell, nilerr, revive, unconvert, unparam, forbidigo]
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, center, analyze, behavior, initialize, serialize, gray]
    forbidigo:
      forbid:
        - pattern: ^(t|tb|b|f)\.Skip(f|Now)?$
          msg: skip through internal/testenv, so that a skip fails in CI
    gosec:
      excludes:
        - G115 # narrowing conversions: the limits in package level bound them
        - G204 # tests and calibrate run the tools that the user names
        - G301 # new folders and files follow the user's umask
        - G304 # reading the files that the user names is the job
        - G306
        - G404 # randomness is seeded so that levels repeat
        - G602 # reports indexes that the loop has bounded
        - G702 # the same as G204 and G304, found by another route
        - G703
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: internal/testenv/
        linters: [forbidigo]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
