# Sourced by the checks: reads declarations out of headers.
# shellcheck shell=bash
export LC_ALL=C
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
include=$(realpath "$here/../../include")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# On the host's HIP subset whatever the backend, so that HIP's types are the same for every header.
compile() { "${CXX:-c++}" -I"$include/compat" -I"$include/compat/host" "$@"; }

# Keeps the lines of preprocessed text that come from a file whose path starts with an argument.
from_files() {
  PREFIXES=$(printf '%s\n' "$@") awk -F'"' '
    BEGIN { split(ENVIRON["PREFIXES"], prefixes, "\n") }
    /^# [0-9]+ "/ { wanted = 0; for (k in prefixes) if (index($2, prefixes[k]) == 1) wanted = 1; next }
    wanted'
}

function_names() { grep -oP '\b(hip|sparsebridge)\w+(?=\s*\()' | sort -u; }
