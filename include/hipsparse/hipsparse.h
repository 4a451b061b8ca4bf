/**
 * @file
 * The hipSPARSE interface, the same on every backend, for C99 and C++.
 *
 * Arrays live in device memory and work goes on the handle's stream. A bad argument gives
 * HIPSPARSE_STATUS_INVALID_VALUE and leaves the outputs untouched. Index arrays, value arrays and
 * workspaces may be null when there are no entries; with no rows or no columns, offsets may be
 * too. Values are moved bit for bit.
 */
#ifndef HIPSPARSE_H
#define HIPSPARSE_H

#include <hipsparse/conversion/between_blocks.h>
#include <hipsparse/conversion/compress.h>
#include <hipsparse/conversion/coordinates.h>
#include <hipsparse/conversion/dense.h>
#include <hipsparse/conversion/from_blocks.h>
#include <hipsparse/conversion/hyb.h>
#include <hipsparse/conversion/prune.h>
#include <hipsparse/conversion/prune_by_percentage.h>
#include <hipsparse/conversion/prune_dense.h>
#include <hipsparse/conversion/sort.h>
#include <hipsparse/conversion/sort_rows.h>
#include <hipsparse/conversion/to_blocks.h>
#include <hipsparse/conversion/transpose.h>
#include <hipsparse/generic/dense_matrices.h>
#include <hipsparse/generic/sparse_matrices.h>
#include <hipsparse/generic/vectors.h>
#include <hipsparse/hipsparse-auxiliary.h>
#include <hipsparse/hipsparse-types.h>
#include <hipsparse/hipsparse-version.h>

#endif
