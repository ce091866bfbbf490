#!/bin/bash
# Does what the plugin tutorial does, against Latchwork installed in a temporary prefix.
# Usage: test-install.sh SOURCE-DIR BUILD-DIR
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
meson install -C "$2" --no-rebuild --quiet --destdir "$work/root"
cp -r "$1/plugins/example" "$work/uart"
cd "$work/uart"

PKG_CONFIG_PATH=$(dirname "$(find "$work/root" -name latchwork-plugin.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export PKG_CONFIG_PATH XDG_DATA_HOME=$work/data
unset LD_LIBRARY_PATH

# The files were installed for another prefix than the one they lie in.
sed -i "s|^prefix=|&$work/root|" "${PKG_CONFIG_PATH%%:*}/latchwork-plugin.pc"
meson setup _build -Dwerror=true
meson test -C _build --print-errorlogs
# Only now, since the template must find the program by itself.
PATH=$(dirname "$(pkg-config --variable=cli latchwork-plugin)"):$PATH

simulate() {
  latchwork-cli run "$1" --vectors loopback.csv
}

latchwork-cli plugins install _build/uart.so
simulate loopback.latch | tee first.txt
grep -qi '^received=\(0x5A\|90\)$' first.txt
latchwork-cli convert loopback.latch with.latch

latchwork-cli plugins remove org.example.serial
if simulate loopback.latch 2>missing.txt; then
  echo "The project still runs without its plugin" >&2
  exit 1
fi
grep org.example.serial missing.txt
latchwork-cli convert loopback.latch without.latch
cmp with.latch without.latch

latchwork-cli plugins install _build/uart.so
simulate without.latch | cmp first.txt -

# The tutorial's own chip, in the template's place.
# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/{/^```/!p}' "$1/docs/plugin-tutorial.md" >uart.c
meson compile -C _build
latchwork-cli plugins check _build/uart.so | grep 'passed: net.example.votes'
LATCHWORK_PLUGIN_PATH=$PWD/_build latchwork-cli plugins | grep net.example.votes.voter
