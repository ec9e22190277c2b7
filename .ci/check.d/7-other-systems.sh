work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

.ci/build-all "$work"

# write FOLDER COMMAND... makes levels with that build of surefoot.
write() {
  local out=$work/$1 preset player
  shift
  for preset in $(basename -s .toml configs/presets/*.toml); do
    "$@" generate --preset "$preset" --seeds 1..4 -o "$out/$preset"
    # Round numbers would hide a difference in the last bits.
    for player in $(basename -s .toml configs/players/*.toml); do
      "$@" generate --preset "$preset" --player "$player" --seeds 1..2 -o "$out/$preset-$player" \
        --set 'level.difficulty=[0.13,0.97]' --set player.run_speed=287.3 --set proof.margin=0.7
    done
  done
  "$@" generate --endless --picture none -o "$out/pack.json"
  "$@" design configs/plan.toml -o "$out/plan.json"
  "$@" certify certify/testdata/traps/ramp-over-wall.txt -o "$out/certified.json"
}

# On arm64, Go fuses x*y+z into one instruction that rounds differently. The same seeds must still give the same bytes.
write a "$work/native" >/dev/null
write b qemu-aarch64 "$work/linux-arm64" >/dev/null
# Pictures are drawn in floating point, and the ledger holds their checksums.
diff -rq --exclude '*.png' --exclude .surefoot.sum "$work/a" "$work/b"
echo "$(find "$work/b" -name '*.json' | wc -l) files are the same on arm64"
