#!/bin/bash
# Builds the Flatpak and installs it for the user, then does the same for the example plugin's extension.
# Leaves a bundle of each in _flatpak. The GNOME runtime and SDK that the manifest names must be installed.
# RUNTIME_REPO may give the address of a .flatpakrepo file, for the bundle to fetch its runtime from.
# Usage: flatpak-bundle.sh [OUTPUT-DIR]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
id=io.github.latchwork.Latchwork
out=$(realpath -m "${1:-$here/../_flatpak}")

build() {
  flatpak-builder --user --install --force-clean --disable-rofiles-fuse --state-dir="$out/state" \
    --repo="$out/repo" "$out/build" "$1"
}

"$here/dependencies.sh" flatpak
mkdir -p "$out"
build "$here/$id.json"
flatpak build-bundle ${RUNTIME_REPO:+--runtime-repo="$RUNTIME_REPO"} \
  "$out/repo" "$out/latchwork.flatpak" $id
build "$here/$id.Plugin.Uart.json"
flatpak build-bundle --runtime "$out/repo" "$out/latchwork-uart.flatpak" $id.Plugin.Uart 1
echo "Made $out/latchwork.flatpak and $out/latchwork-uart.flatpak"
