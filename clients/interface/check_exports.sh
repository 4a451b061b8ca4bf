#!/usr/bin/env bash
# The library $1, built for the backend $2, exports just the functions that its headers declare.
set -euo pipefail
# shellcheck source=clients/interface/headers.sh
source "$(dirname "$0")/headers.sh"

public=("$include/hipsparse/" "$include/sparsebridge/")
find "${public[@]}" -name '*.h' -printf '#include "%p"\n' >"$work/headers.c"
if [[ $2 == host ]]; then public+=("$include/compat/host/hip/compat_runtime.h"); fi
compile -I"$include" -E -x c "$work/headers.c" | from_files "${public[@]}" | function_names >"$work/declared"
"${NM:-nm}" --dynamic --defined-only "$1" | awk '{ print $NF }' | sort >"$work/exported"

diff --unchanged-line-format= --old-line-format='declared but not exported: %L' \
  --new-line-format='exported but not declared: %L' "$work/declared" "$work/exported"
echo "The library exports the $(wc -l <"$work/declared") declared functions, and nothing else."
