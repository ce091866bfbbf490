#!/bin/sh
# Builds Latchwork and runs its tests. Any arguments go to `meson test`.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
"$root/build-aux/dependencies.sh" build test
[ -f "$root/_build/build.ninja" ] || meson setup "$root/_build" "$root" -Dwerror=true
meson compile -C "$root/_build"
exec meson test -C "$root/_build" --print-errorlogs "$@"
