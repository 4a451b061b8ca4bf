// The routines that common_calls.hpp needs, by the names that hipSPARSE and cuSPARSE share.
#pragma once

#include "call.hpp"

#define ANY_REAL(prefix, name) ByScalar<prefix##S##name, prefix##D##name>()
#define ANY_SCALAR(prefix, name) \
  ByScalar<prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name>()

#define COMMON_ROUTINES(prefix)                                                                   \
  static constexpr auto identity = prefix##CreateIdentityPermutation;                             \
  static constexpr auto coo2csr = prefix##Xcoo2csr;                                               \
  static constexpr auto csr2coo = prefix##Xcsr2coo;                                               \
  static constexpr auto coosort_size = prefix##Xcoosort_bufferSizeExt;                            \
  static constexpr auto coosort = prefix##XcoosortByRow;                                          \
  static constexpr auto csrsort_size = prefix##Xcsrsort_bufferSizeExt;                            \
  static constexpr auto csrsort = prefix##Xcsrsort;                                               \
  static constexpr auto csr2bsr_count = prefix##Xcsr2bsrNnz;                                      \
  static constexpr auto csr2bsr = ANY_SCALAR(prefix, csr2bsr);                                    \
  static constexpr auto bsr2csr = ANY_SCALAR(prefix, bsr2csr);                                    \
  static constexpr auto csr2gebsr_size = ANY_SCALAR(prefix, csr2gebsr_bufferSize);                \
  static constexpr auto csr2gebsr_count = prefix##Xcsr2gebsrNnz;                                  \
  static constexpr auto csr2gebsr = ANY_SCALAR(prefix, csr2gebsr);                                \
  static constexpr auto gebsr2csr = ANY_SCALAR(prefix, gebsr2csr);                                \
  static constexpr auto gebsr2gebsc_size = ANY_SCALAR(prefix, gebsr2gebsc_bufferSize);            \
  static constexpr auto gebsr2gebsc = ANY_SCALAR(prefix, gebsr2gebsc);                            \
  static constexpr auto gebsr2gebsr_size = ANY_SCALAR(prefix, gebsr2gebsr_bufferSize);            \
  static constexpr auto gebsr2gebsr_count = prefix##Xgebsr2gebsrNnz;                              \
  static constexpr auto gebsr2gebsr = ANY_SCALAR(prefix, gebsr2gebsr);                            \
  static constexpr auto compress_count = ANY_SCALAR(prefix, nnz_compress);                        \
  static constexpr auto compress = ANY_SCALAR(prefix, csr2csr_compress);                          \
  static constexpr auto prune_size = ANY_REAL(prefix, pruneCsr2csr_bufferSizeExt);                \
  static constexpr auto prune_count = ANY_REAL(prefix, pruneCsr2csrNnz);                          \
  static constexpr auto prune = ANY_REAL(prefix, pruneCsr2csr);                                   \
  static constexpr auto percentage_size =                                                         \
      ANY_REAL(prefix, pruneCsr2csrByPercentage_bufferSizeExt);                                   \
  static constexpr auto percentage_count = ANY_REAL(prefix, pruneCsr2csrNnzByPercentage);         \
  static constexpr auto percentage = ANY_REAL(prefix, pruneCsr2csrByPercentage);                  \
  static constexpr auto prune_dense_size = ANY_REAL(prefix, pruneDense2csr_bufferSizeExt);        \
  static constexpr auto prune_dense_count = ANY_REAL(prefix, pruneDense2csrNnz);                  \
  static constexpr auto prune_dense = ANY_REAL(prefix, pruneDense2csr);                           \
  static constexpr auto dense_percentage_size =                                                   \
      ANY_REAL(prefix, pruneDense2csrByPercentage_bufferSizeExt);                                 \
  static constexpr auto dense_percentage_count = ANY_REAL(prefix, pruneDense2csrNnzByPercentage); \
  static constexpr auto dense_percentage = ANY_REAL(prefix, pruneDense2csrByPercentage)
