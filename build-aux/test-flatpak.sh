#!/bin/bash
# Builds the Flatpak on a stand-in runtime, installs its bundles, and uses it in the sandbox. Needs Debian,
# and root for a private /run/user. Give a folder to keep the runtime between runs.
# Usage: test-flatpak.sh [WORK-DIR]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
id=io.github.latchwork.Latchwork
work=$(realpath -m "${1:-$(mktemp -d)}")
[ $# -gt 0 ] || trap 'rm -rf "$work"' EXIT
export FLATPAK_USER_DIR=$work/flatpak

"$here/dependencies.sh" build test flatpak stand-in
rm -rf "$work/source"
mkdir -p "$work/source" "$work/libcsv"
flatpak --user info org.gnome.Sdk >/dev/null 2>&1 || "$here/flatpak-stand-in.sh"
git -C "$here/.." ls-files -z --cached --others --exclude-standard |
  tar -c -C "$here/.." --null -T - | tar -x -C "$work/source"

# Nothing is downloaded, so the libcsv module installs the system's copy in place of building its source,
# and libarchive comes from the stand-in.
cp -L /usr/include/csv.h "$(cc -print-file-name=libcsv.so.3)" "$work/libcsv"
cp -L /usr/share/doc/libcsv3/copyright "$work/libcsv/COPYING" 2>/dev/null || touch "$work/libcsv/COPYING"
python3 - "$work/source/build-aux/$id.json" "$work/libcsv" <<'END'
import json, sys
manifest = json.load(open(sys.argv[1]))
manifest["modules"] = [module for module in manifest["modules"] if module["name"] != "libarchive"]
libcsv = next(module for module in manifest["modules"] if module["name"] == "libcsv")
libcsv["sources"] = [{"type": "dir", "path": sys.argv[2]}]
del libcsv["build-commands"][0]
json.dump(manifest, open(sys.argv[1], "w"))
END
# An earlier run leaves them installed from their bundles.
for installed in $id.Plugin.Uart $id; do
  ! flatpak --user info "$installed" >/dev/null 2>&1 || flatpak --user uninstall -y --noninteractive "$installed"
done
"$work/source/build-aux/flatpak-bundle.sh" "$work/out"

# The test uses what the bundles hold, and installs the extension's itself.
flatpak --user uninstall -y --noninteractive $id.Plugin.Uart $id
flatpak --user install -y --noninteractive --no-deps --bundle "$work/out/latchwork.flatpak"

# The document portal's files appear in the sandbox under /run/user, so they must be there outside it too.
export LATCHWORK_EXTENSION=$work/out/latchwork-uart.flatpak XDG_RUNTIME_DIR=/run/user/$UID HOME=$work/home
export XDG_CURRENT_DESKTOP=GNOME XDG_DATA_DIRS=$FLATPAK_USER_DIR/exports/share:/usr/share LANG=C.UTF-8
rm -rf "$HOME"
mkdir -p "$HOME"
# shellcheck disable=SC2016 # for the inner shell
unshare --mount sh -c 'mount -t tmpfs none /run/user && mkdir -m 700 "$XDG_RUNTIME_DIR" && exec "$@"' - \
  "$here/../tests/window/session.sh" /usr/bin/python3 -B "$here/../tests/ship/sandbox.py" | tee "$work/results"
grep -q '^ok' "$work/results" && ! grep -q '^not ok' "$work/results"
