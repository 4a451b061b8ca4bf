#!/usr/bin/env bash
# Usage: measure.sh BENCH FOLDER SET...
# Runs sets of measurements with the benchmark BENCH, and leaves FOLDER/SET.json for report.py.
#   For a GPU build:   large small dense vendor shapes types blocks ways-in assemble-64 pytorch
#                      arithmetic arithmetic-native
#   For a host build:  host host-1 scipy ways-in-host-1 arithmetic-host arithmetic-host-1
# BENCH_OPTIONS is passed on to the benchmark: --no-baseline, say, for a quick look at our own times.
set -euo pipefail
if (($# < 3)); then
  sed -n '2,7s/^# //p' "$0" >&2
  exit 2
fi
bench=$1
folder=$2
large=(stencil fem uniform rmat)
blocks=csr2bsr,bsr2csr,csr2gebsr,gebsr2csr
dense=dense2csr,dense2csc,csr2dense,csc2dense,prune-dense,prune-dense-percentage
against_peers=csr2csc,assemble,prune,csr2bsr,csr2gebsr
on_host=spmv,spmv-transposed,spmm,spgemm,spsv
# The same work through each API, index width and base.
compared=csr2csc,$blocks,gebsr2gebsr,coosort,csrsort,assemble,prune,csrgeam2,extras
every_way=(--function "$compared" --api "legacy,descriptor,cpp" --index "32,64" --base "same,changed" --no-baseline)
read -ra extra <<<"${BENCH_OPTIONS:-}"
mkdir -p "$folder"

measure() { "$bench" --json-file "$folder/$set.json" "$@" "${extra[@]}"; }

peer() (
  saved=$(mktemp -d)
  trap 'rm -rf "$saved"' EXIT
  "$bench" --matrix "${large[@]}" --save "$saved"
  "${PYTHON:-python3}" "$(dirname "$0")/peers.py" "$@" "$saved"/*.saved | tee "$folder/$set.json"
)

for set in "${@:3}"; do
  start=$SECONDS
  case $set in
    large) measure --matrix "${large[@]}" ;;
    vendor) measure --matrix "${large[@]}" --route vendor ;;
    small) measure --matrix small dense-small --route auto,vendor ;;
    dense) measure --matrix dense-1 dense-50 --function $dense --route auto,vendor ;;
    shapes)
      measure --matrix huge-row huge-column empty-rows wide tall \
        --function csr2csc,$blocks,coosort,csrsort,assemble,prune,prune-percentage,compress,csr2coo,coo2csr
      ;;
    types)
      measure --matrix "${large[@]}" --type float,complex-double \
        --function csr2csc,$blocks,assemble,prune,prune-percentage,compress
      ;;
    blocks)
      measure --matrix "${large[@]}" --block 2,4,8,16,32 --direction row,column \
        --function csr2bsr,bsr2csr
      ;;
    ways-in) measure --matrix plane mesh circuit "${every_way[@]}" ;;
    ways-in-host-1) OMP_NUM_THREADS=1 measure --matrix plane "${every_way[@]}" --runs 11 ;;
    assemble-64) measure --matrix "${large[@]}" --function assemble --index 64 ;;
    pytorch) peer PyTorch ;;
    host) measure --matrix "${large[@]}" --function $against_peers --runs 3 --no-baseline ;;
    host-1) OMP_NUM_THREADS=1 measure --matrix "${large[@]}" --function $against_peers ;;
    scipy) peer SciPy --runs 1 ;;
    arithmetic) measure --matrix small "${large[@]}" --function products,solvers --route auto ;;
    arithmetic-native)
      measure --matrix small "${large[@]}" --route native --no-baseline \
        --function spmv,spmv-transposed,spmv-coo,spmm,csrgeam2,spgemm,spsv,csrilu02
      ;;
    arithmetic-host) measure --matrix "${large[@]}" --function $on_host --no-baseline ;;
    arithmetic-host-1) OMP_NUM_THREADS=1 measure --matrix "${large[@]}" --function $on_host ;;
    *)
      echo "error: there is no set $set" >&2
      exit 2
      ;;
  esac
  echo "The set $set took $((SECONDS - start)) s." >&2
done
