#!/bin/bash
# Installs the last commit twice, from `meson dist`'s tarball and from a clone, each into a fresh prefix.
# With the source and build trees deleted, both programs must run an example.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/build-aux/dependencies.sh" build test
git clone -q "$root" "$work/clone"
meson setup "$work/dist" "$work/clone" -Dtests=false >/dev/null
meson dist -C "$work/dist" --no-tests --formats gztar
mkdir "$work/tarball"
tar -x -f "$work"/dist/meson-dist/*.tar.gz -C "$work/tarball" --strip-components 1
rm -rf "$work/dist"

for source in tarball clone; do
  prefix=$work/from-$source
  mv "$work/$source" "$work/source"
  meson setup "$work/build" "$work/source" --prefix "$prefix" --buildtype plain -Dtests=false >/dev/null
  meson install -C "$work/build" --quiet >/dev/null
  rm -rf "$work/source" "$work/build"

  echo "== From the $source"
  "$prefix/bin/latchwork-cli" run "$prefix/share/latchwork/examples/computer.latch" \
    --until halted=1 --cycles 10000 | grep Hello
  LANG=C.UTF-8 LATCHWORK_APP=$prefix/bin/latchwork LATCHWORK_CLI=$prefix/bin/latchwork-cli \
    "$root/tests/app/session.sh" /usr/bin/python3 -B "$root/tests/app/test_learning.py" \
    test_an_example_runs_and_is_saved_as_a_copy test_the_guide_opens | tee "$work/results"
  [ "$(grep -c '^ok' "$work/results")" -eq 2 ]
done
