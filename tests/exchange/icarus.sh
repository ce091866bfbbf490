#!/bin/bash
# Exports corpus cases with their vectors, and runs them in Icarus Verilog.
# Usage: icarus.sh [PATTERN]. It needs LATCHWORK_CORPUS, and takes LATCHWORK_CLI or else the one in _build.
#
# A circuit with loops of gates may race differently under Verilog's scheduler, so a mismatch there is only
# listed. Every other case must pass, and so must CPU-8.
set -uo pipefail

cli=${LATCHWORK_CLI:-$(dirname "$0")/../../_build/src/cli/latchwork-cli}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0
excused=0

run_case() {
  "$cli" convert "$@" &&
    iverilog -o "$scratch/bench" "$scratch/out.v" &&
    timeout "${SECONDS_A_CASE:-600}" vvp -n "$scratch/bench"
}

for corpus in dls wiredpanda logisim; do
  folder=$LATCHWORK_CORPUS/$corpus
  while IFS=$'\t' read -r file chip vectors; do
    [[ "$corpus/$file $chip" =~ ${1:-} ]] || continue
    options=(--vectors "$folder/$vectors")
    [ "$chip" = - ] || options+=(--chip "$chip")
    rm -f "$scratch/out.v"
    SECONDS=0

    if run_case "$folder/$file" "$scratch/out.v" "${options[@]}" >"$scratch/log" 2>&1 </dev/null &&
      grep -q '^PASS' "$scratch/log"; then
      verdict=pass
      passed=$((passed + 1))
    elif [ "$chip" != CPU-8 ] && grep -qs '^    force ' "$scratch/out.v"; then
      verdict='differs, with loops of gates'
      excused=$((excused + 1))
    else
      verdict=FAIL
      failed=$((failed + 1))
    fi
    echo "$verdict: $corpus/$file $chip (${SECONDS}s)"
    [ "$verdict" = pass ] || tail -n 4 "$scratch/log"
  done < <(tail -n +2 "$folder/cases.tsv")
done

echo "$passed passed, $failed failed, $excused with loops of gates differ"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
