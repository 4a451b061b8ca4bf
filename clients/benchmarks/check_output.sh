#!/usr/bin/env bash
# Runs the benchmark given as $1 as a user would, on good files and bad ones. $2 is the library
# built from idle_routines.c.
set -euo pipefail
bench=$1
idle=$2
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
  [[ $(grep -c ' matched ' <<<"$output") == 30 ]] || fail "thirty matches on $1"
}

refuses() {
  if output=$("$bench" --matrix "$1" "${@:3}" 2>&1); then fail "$1 was accepted"; fi
  [[ $output == "error: $1$2" ]] || fail "the message for $1"
}

converts 'coordinate real symmetric\n5 5 3\n1 1 2\n4 2 0.25\n5 1 -7\n' '5 x 5, 5 entries'
converts 'array complex general\n1 2\n0 1\n3 4\n' '1 x 2, 2 entries'
converts 'coordinate real general\n3 4 0\n' '3 x 4, 0 entries'
converts 'coordinate pattern general\n0 0 0\n' '0 x 0, 0 entries'

# A pattern, and how many lines of the last output must match it.
counts() { [[ $(grep -cE "$1" <<<"$output") == "$2" ]] || fail "$2 lines of $1"; }

# A newcomer's first run: the core conversions first, nothing skipped, and one line at the end.
output=$("$bench" --runs 1 2>&1) || fail "exit status by default"
counts ' matched ' 30
counts 'skipped' 0
[[ $(awk '/ matched / && n++ < 5 { printf "%s ", $1 }' <<<"$output") == \
  'csr2csc bsr2csr gebsr2csr coosort prune ' ]] || fail "the first five"
[[ ${output##*$'\n'} =~ ^'Matched: 30 of 30. '(Mean speed-up|No baseline) ]] || fail "the last line"

# Every API, index width and base that a function has, with ragged blocks and empty rows.
printf '%%%%MatrixMarket matrix coordinate real general\n5 5 4\n1 4 3\n4 2 0.25\n5 1 -7\n5 4 2\n' >"$folder/m.mtx"
output=$("$bench" --matrix "$folder/m.mtx" dense-small --function conversions,extras,csrgeam2,spgemm \
  --api legacy,descriptor,cpp --index 32,64 --base same,changed --runs 2 2>&1) || fail "exit status on the ways in"
counts ' matched ' 336
counts 'skipped' 0
counts '^csr2bsr 3x3 .* matched ' 16
counts '^csr2bsr 3x3 descriptor 64-bit rebased +matched ' 2
counts '^csrgeam2 cpp 64-bit +matched ' 2
counts '^(transpose|prune)-bsr 2x2 +matched ' 4
counts '^gthr .* matched ' 2
# Without --api, the first that has the width. What no API has is left out.
output=$("$bench" --function coosort,gthr --index 64 --runs 1 2>&1) || fail "exit status on 64 bits"
counts '^coosort descriptor 64-bit +matched ' 1
counts '^gthr' 0
for refused in '--index 16' '--api fortran' '--base 1'; do
  read -r flag value <<<"$refused"
  if output=$("$bench" "$flag" "$value" 2>&1); then fail "$refused was accepted"; fi
  counts "^$flag" 1
done

# A wrong result is caught, and explained.
if output=$(ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$idle "$bench" --runs 1 --no-baseline \
  --function csr2csc,csrsort,csr2bsr,gthr,csrmv 2>&1); then fail "idle routines passed"; fi
counts '^csrsort +DIFFERS .*\(rows are not sorted\)$' 1
counts '^csr2bsr 3x3 +DIFFERS .*\(the count differs\)$' 1
counts '^gthr +DIFFERS .*\(some values are not written\)$' 1
counts '^csrmv +DIFFERS .*\(wrong beyond rounding\)$' 1
counts '^Matched: 1 of 5\. No baseline was timed\.$' 1

# Ragged blocks, and 1 x 1, 3 x 3 and 2 x 5 from their halves, in every type and direction.
output=$("$bench" --matrix dense-small --runs 1 --type float,double,complex-float,complex-double \
  --block 1,3,2x5,32 --direction row,column 2>&1) || fail "exit status on the variants"
counts '^csr2gebsr .* matched ' 32
counts '^gebsr2gebsr 2x5 column complex-float +matched ' 1
counts '^bsr2csr 2x5.* skipped: BSR has square blocks$' 8
counts '^prune .* matched ' 2
counts '^coosort .* matched ' 1

# A mean covers the matrices that the function suits.
output=$("$bench" --matrix small dense-small --function csr2dense,csr2coo --runs 1 --no-baseline \
  --route native,vendor 2>&1) || fail "exit status on two matrices"
counts '^csr2dense +skipped: the dense form would have too many cells$' 1
counts '^csr2dense +(native|vendor) +1 +[0-9.]+$' 2
counts '^csr2coo +(native|vendor) +2 +[0-9.]+$' 2

# Large enough for the host to share them among threads: 5 entries a row, near the diagonal or not.
for spread in 3 11003; do
  awk -v spread=$spread 'BEGIN {
    print "%%MatrixMarket matrix coordinate real general\n70000 70000 350000"
    for (i = 0; i < 350000; ++i) print int(i / 5) + 1, (int(i / 5) + i % 5 * spread) % 70000 + 1, sin(i)
  }' >"$folder/$spread.mtx"
done
for threads in 1 3; do
  output=$(OMP_NUM_THREADS=$threads "$bench" --matrix "$folder"/{3,11003}.mtx --runs 1 --no-baseline \
    --function csr2csc,csr2bsr,coosort,assemble-duplicates,prune 2>&1) || fail "$threads threads"
  counts ' matched ' 10
done

# The products and solvers, on a matrix with empty rows, no diagonal and ragged blocks.
output=$("$bench" --matrix "$folder/m.mtx" small --function products,solvers --runs 2 2>&1) ||
  fail "exit status on the products and solvers"
counts ' matched ' 56
output=$("$bench" --matrix "$folder/m.mtx" --function bsrmm,bsrilu02 --block 2,2x3 --direction column \
  --runs 1 2>&1) || fail "exit status on the solvers' blocks"
counts '^bsr(mm|ilu02) 2x2 column +matched ' 2
counts '^bsr(mm|ilu02) 2x3 column +skipped: BSR has square blocks$' 2
# Each row waits for the one before it, and has one other entry far away.
awk 'BEGIN {
  print "%%MatrixMarket matrix coordinate pattern general\n520000 520000 1039998"
  for (i = 2; i <= 520000; ++i) print i, i - 1 "\n" i, i * 7919 % 520000 + 1
}' >"$folder/chain.mtx"
output=$("$bench" --matrix "$folder/chain.mtx" --function bsrmv,spsv 2>&1) || fail "exit status on a chain"
counts '^spsv +skipped: the chain of dependencies is too long$' 1
counts '^bsrmv 3x3 +skipped: the blocks would be mostly padding$' 1

# The other formats, types and routines: right in each index width, and caught if they do nothing.
others=ell-formats,precisions,other-products,banded
output=$("$bench" --matrix "$folder/m.mtx" small --function $others,other-solvers --runs 2 2>&1) ||
  fail "exit status on the other routines"
counts ' matched ' 66
output=$("$bench" --matrix "$folder/m.mtx" --function $others,other-solvers --index 64 --base same,changed \
  --block 2,32 --type complex-float --runs 1 2>&1) || fail "exit status on the other routines' variants"
counts ' matched ' 33
if output=$(ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$idle "$bench" --runs 1 --no-baseline \
  --function $others,csrcolor 2>&1); then fail "the other idle routines passed"; fi
counts ' DIFFERS ' 30
# One row is full, and the others have one entry.
awk 'BEGIN {
  print "%%MatrixMarket matrix coordinate pattern general\n40000 40000 79999"
  for (i = 1; i <= 40000; ++i) print 1, i (i > 1 ? "\n" i " " i : "")
}' >"$folder/arrow.mtx"
output=$("$bench" --matrix "$folder/arrow.mtx" --function ell-formats 2>&1) || fail "exit status on an arrow"
counts 'skipped: sliced ELL would have too many slots$' 4
counts 'skipped: Blocked-ELL would have too many slots$' 4

# Plans, selections and operations on values, in both index widths.
output=$("$bench" --matrix "$folder/m.mtx" small --function plans,selections,values --index 32,64 \
  --runs 2 2>&1) || fail "exit status on plans and values"
counts ' matched ' 104
if output=$(ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$idle "$bench" --runs 1 \
  --function plans,scale-rows,row-sums 2>&1); then fail "idle plans passed"; fi
counts ' DIFFERS ' 6

# Each size and order is a matrix of its own, in the tables and in the means.
output=$("$bench" --matrix "$folder/m.mtx" --entries 3,1000 --order given,permuted --runs 1 \
  --function sparse-conversions 2>&1) || fail "exit status on sizes and orders"
counts ' matched ' 96
counts 'dense' 0
counts '/m\.mtx@(3|1k)(-permuted)?$' 4
counts '^5 x 5, 4 entries$' 2
counts '^1250 x 1250, 1000 entries$' 2
counts '^csr2csc +(auto|native|vendor) +4 ' 1
for refused in '--entries 0' '--entries 5,-1' '--entries many' '--entries 2147483647' '--order random'; do
  read -r flag value <<<"$refused"
  if output=$("$bench" "$flag" "$value" 2>&1); then fail "$refused was accepted"; fi
  counts "^$flag" 1
done

for block in 0 2x x2 2x3x4 two ''; do
  if output=$("$bench" --block "$block" 2>&1); then fail "the block $block was accepted"; fi
  counts '^--block' 1
done

"$bench" --matrix small --save "$folder"
[[ $(stat -c %s "$folder/small.saved") == $((4 * (3 + 8001) + 16 * 53600)) ]] || fail "the saved size"

refuses "$folder/m.mtx" '@2000M: there would be too many rows for an int' --entries 2000000000
refuses circuit '@2147M: there would be too many edges for an int' --entries 2147000000
refuses uniform '@2147483646: there would be too many entries for an int' --entries 2147483646
refuses "$folder/absent.mtx" ': No such file or directory'
printf '%%%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n' >"$folder/bad.mtx"
refuses "$folder/bad.mtx" ':3: the row 3 is not from 1 to 2'
