#!/usr/bin/env bash
# Runs the benchmark given as $1 as a user would, on good files and bad ones.
set -euo pipefail
bench=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

fail() {
  printf 'FAILED: %s\n%s\n' "$1" "$output"
  exit 1
}

# The file's contents after the banner's first words, and the size that must be printed.
converts() {
  printf '%%%%MatrixMarket matrix %b' "$1" >"$folder/m.mtx"
  output=$("$bench" --matrix "$folder/m.mtx" --runs 1 2>&1) || fail "exit status on $1"
  grep -qx "$2" <<<"$output" || fail "the size of $1"
  [[ $(grep -c ' matched ' <<<"$output") == 12 ]] || fail "twelve matches on $1"
}

refuses() {
  if output=$("$bench" --matrix "$1" 2>&1); then fail "$1 was accepted"; fi
  [[ $output == "error: $1$2" ]] || fail "the message for $1"
}

converts 'coordinate real symmetric\n5 5 3\n1 1 2\n4 2 0.25\n5 1 -7\n' '5 x 5, 5 entries'
converts 'array complex general\n1 2\n0 1\n3 4\n' '1 x 2, 2 entries'
converts 'coordinate real general\n3 4 0\n' '3 x 4, 0 entries'
converts 'coordinate pattern general\n0 0 0\n' '0 x 0, 0 entries'

refuses "$folder/absent.mtx" ': No such file or directory'
printf '%%%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n' >"$folder/bad.mtx"
refuses "$folder/bad.mtx" ':3: the row 3 is not from 1 to 2'
