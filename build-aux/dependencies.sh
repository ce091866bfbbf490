#!/bin/sh
# Installs the packages that a job lacks, on Debian and Ubuntu, and names them elsewhere.
# Usage: dependencies.sh build | test | lint. Each line of packages/JOB*.txt has a package's names for
# Debian, Fedora and Arch.
set -eu

lists=$(dirname "$0")/packages
column() {
  for job in $jobs; do
    cat "$lists/$job"*.txt
  done | awk -v n="$1" 'NF && $1 !~ /^#/ && $n != "-" { print $n }' | sort -u
}
jobs=$*

if ! command -v apt-get >/dev/null 2>&1; then
  echo "If something is missing below, install:" >&2
  echo "  Fedora: $(column 2 | xargs)" >&2
  echo "  Arch:   $(column 3 | xargs)" >&2
  exit 0
fi

missing=
for package in $(column 1); do
  dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing" >&2
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
