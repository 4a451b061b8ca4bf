#!/usr/bin/env bash
# Usage: measure.sh BENCH FOLDER SET...
# Runs sets of measurements with the benchmark BENCH, and leaves FOLDER/SET.json for report.py.
#   For a GPU build:   large small sizes largest files dense vendor shapes types blocks ways-in
#                      assemble-64 pytorch arithmetic arithmetic-native other-routines loops
#                      widths widths-sizes widths-files squares solves factorisations tridiagonal
#                      solves-sizes solves-files
#   For a host build:  host host-1 scipy ways-in-host-1 arithmetic-host arithmetic-host-1
# BENCH_FILES names the Matrix Market files of the sets that end in "files", with white space between them.
# BENCH_OPTIONS is passed on to the benchmark: --no-baseline, say, for a quick look at our own times.
set -euo pipefail
if (($# < 3)); then
  sed -n '2,10s/^# //p' "$0" >&2
  exit 2
fi
bench=$1
folder=$2
four=(stencil fem uniform rmat)
seven=("${four[@]}" plane mesh circuit)
tuned=csr2csc,coosort,csrsort,prune-percentage,csr2bsr,csr2gebsr
blocks=csr2bsr,bsr2csr,csr2gebsr,gebsr2csr
dense=dense2csr,dense2csc,csr2dense,csc2dense,prune-dense,prune-dense-percentage
against_peers=csr2csc,assemble,prune,csr2bsr,csr2gebsr
main_widths=spmv-preprocessed,spmm-rows-8d,spmm-rows-32f,spmm-columns-32f,sddmm-32f
main_solves=spgemm-square,spgemm-reuse-square,spsv-analysis,spsv,csrsv2,spsm
in_blocks=bsrsv2,bsrsm2,bsrilu02,bsric02
on_host=spmv,spmv-transposed,spmm,spgemm,spsv
# The same work through each API, index width and base.
compared=csr2csc,$blocks,gebsr2gebsr,coosort,csrsort,assemble,prune,csrgeam2,extras
every_way=(--function "$compared" --api "legacy,descriptor,cpp" --index "32,64" --base "same,changed" --no-baseline)
read -ra extra <<<"${BENCH_OPTIONS:-}"
read -ra files <<<"$(tr '\n' ' ' <<<"${BENCH_FILES:-}")"
# Before any other set has spent its time.
if [[ " ${*:3} " == *"files "* ]] && ((${#files[@]} == 0)); then
  echo "error: the set files needs BENCH_FILES, a list of Matrix Market files" >&2
  exit 2
fi
mkdir -p "$folder"

measure() { "$bench" --json-file "$folder/$set.json" "$@" "${extra[@]}"; }

# Saves the families in $1, and passes the other arguments to peers.py.
peer() (
  read -ra families <<<"$1"
  saved=$(mktemp -d)
  trap 'rm -rf "$saved"' EXIT
  "$bench" --matrix "${families[@]}" --save "$saved"
  "${PYTHON:-python3}" "$(dirname "$0")/peers.py" "${@:2}" "$saved"/*.saved | tee "$folder/$set.json"
)

for set in "${@:3}"; do
  start=$SECONDS
  case $set in
    large) measure --matrix "${seven[@]}" ;;
    sizes)
      measure --matrix "${seven[@]}" --entries 50000,200000,1000000,5000000 --function sparse-conversions
      ;;
    largest) measure --matrix "${seven[@]}" --entries 50000000 --function sparse-conversions ;;
    files)
      measure --matrix "${files[@]}" --entries 20000000 --order given,permuted --function $tuned,assemble
      ;;
    vendor) measure --matrix "${four[@]}" --route vendor ;;
    small) measure --matrix small dense-small --route auto,vendor ;;
    dense) measure --matrix dense-1 dense-50 --function $dense --route auto,vendor ;;
    shapes)
      measure --matrix huge-row huge-column empty-rows wide tall \
        --function csr2csc,$blocks,coosort,csrsort,assemble,prune,prune-percentage,compress,csr2coo,coo2csr
      ;;
    types)
      measure --matrix "${four[@]}" --type float,complex-double \
        --function csr2csc,$blocks,assemble,prune,prune-percentage,compress
      ;;
    blocks)
      measure --matrix "${four[@]}" --block 2,4,8,16,32 --direction row,column \
        --function csr2bsr,bsr2csr
      ;;
    ways-in) measure --matrix plane mesh circuit "${every_way[@]}" ;;
    ways-in-host-1) OMP_NUM_THREADS=1 measure --matrix plane "${every_way[@]}" --runs 11 ;;
    assemble-64) measure --matrix "${seven[@]}" --function assemble --index 64 ;;
    pytorch) peer "${seven[*]}" PyTorch ;;
    host) measure --matrix "${four[@]}" --function $against_peers --runs 3 --no-baseline ;;
    host-1) OMP_NUM_THREADS=1 measure --matrix "${four[@]}" --function $against_peers ;;
    scipy) peer "${four[*]}" SciPy --runs 1 ;;
    widths) measure --matrix "${seven[@]}" --function spmv,spmv-preprocessed,spmv-coo,widths ;;
    widths-sizes)
      measure --matrix "${seven[@]}" --entries 50000,200000,1000000,5000000 \
        --function spmv,spmv-preprocessed,spmv-coo,widths
      ;;
    widths-files)
      measure --matrix "${files[@]}" --entries 10000000 --order given,permuted --index 32,64 \
        --function $main_widths
      ;;
    squares)
      measure --matrix stencil@14600000 fem@5000000 uniform@8388608 rmat@470000 mesh@3300000 fem \
        --function squares
      ;;
    solves) measure --matrix "${seven[@]}" --function spsv-analysis,spsv,csrsv2,spsm-analysis,spsm,csrsm2 ;;
    factorisations)
      measure --matrix stencil fem uniform rmat@2000000 plane mesh circuit@1000000 --route native \
        --function csrilu02,csric02
      ;;
    tridiagonal) measure --matrix uniform@67108864 --function gtsv2,gtsv2-nopivot,batches ;;
    solves-sizes) measure --matrix "${seven[@]}" --entries 50000,200000,1000000 --function $main_solves ;;
    solves-files)
      measure --matrix "${files[@]}" --entries 2000000 --order given,permuted --index 32,64 \
        --function $main_solves
      ;;
    arithmetic)
      measure --matrix small "${four[@]}" --route auto --function \
        spmv,spmv-preprocessed,spmv-transposed,spmv-coo,csrmv,hybmv,bsrmv,spmm,csrmm,bsrmm,csrgeam2,spvv,axpby,axpyi,$in_blocks
      ;;
    arithmetic-native)
      measure --matrix small "${four[@]}" --route native --no-baseline \
        --function spmv-transposed,$in_blocks
      ;;
    other-routines)
      measure --matrix fem uniform rmat --entries 20000000 --route auto \
        --function ell-formats,precisions,sddmm,sddmm-bsr,spgeam,bsrxmv,gemvi,gemmi \
        --function gtsv2-many,gtsv2-nopivot-many,gpsv-interleaved,other-solvers
      ;;
    loops)
      measure --matrix "${four[@]}" mesh circuit --entries 26000000 --no-baseline \
        --function plans,selections,values
      ;;
    arithmetic-host) measure --matrix "${four[@]}" --function $on_host --no-baseline ;;
    arithmetic-host-1) OMP_NUM_THREADS=1 measure --matrix "${four[@]}" --function $on_host ;;
    *)
      echo "error: there is no set $set" >&2
      exit 2
      ;;
  esac
  echo "The set $set took $((SECONDS - start)) s." >&2
done
