GODOT=$(bash .ci/install-godot4)
export GODOT
