#!/usr/bin/env bash
# Usage: check_architectures.sh SOURCE_FOLDER
# Configures the amd backend with each way of choosing architectures, and checks what the compiler gets.
set -euo pipefail
source_folder=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset GPU_TARGETS AMDGPU_TARGETS

# Stands for ROCm's list of this machine's GPUs, in which gfx000 is the CPU.
# shellcheck disable=SC2016 # That script expands it.
printf '#!/bin/sh\necho gfx000 $GPUS\n' >"$work/rocm_agent_enumerator"
chmod +x "$work/rocm_agent_enumerator"

# Configures with the options $2..., and expects architectures that match the pattern $1.
expect() {
  local found
  PATH=$work:$PATH cmake -S "$source_folder" -B "$work/build" -DSPARSEBRIDGE_BACKEND=amd \
    -DSPARSEBRIDGE_BUILD_CLIENTS=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >"$work/log" 2>&1 || { cat "$work/log" && exit 1; }
  found=$(grep -m1 '"command".*scan\.cu' "$work/build/compile_commands.json" |
    grep -oP -e '--offload-arch=\K\S+' | paste -sd' ')
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $found == $1 ]] || {
    echo "FAILED: with \"${*:2}\", the architectures are \"$found\", not \"$1\""
    exit 1
  }
  echo "${*:2}: $found"
}

families='gfx908 gfx90a *gfx1030*'
expect "$families"
expect "$families" # HIP's package has left no default of its own to be taken for a request.
GPU_TARGETS=gfx906 expect gfx906
expect gfx906 # As when a build configures again, without that environment.
expect 'gfx900 gfx1031' -DAMDGPU_TARGETS='gfx900;gfx1031'
expect 'gfx90a:xnack- gfx908' -DGPU_TARGETS='gfx90a:xnack-,gfx908'
expect "$families" -DGPU_TARGETS=all
expect gfx1032 -DCMAKE_HIP_ARCHITECTURES=gfx1032
rm -r "$work/build"
GPUS='gfx1030 gfx10-3-generic gfx906 gfx1030' expect 'gfx1030 gfx906'
