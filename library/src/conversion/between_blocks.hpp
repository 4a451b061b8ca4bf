// Every backend's native route is composed of the core conversions.
#pragma once

#include "conversion/to_blocks.hpp"
#include "conversion/transpose.hpp"

namespace sparsebridge::impl {

// A transpose whose entries are blocks.
struct TransposeBlocks {
  Transpose pattern;  // With the blocks' values, and no workspace.
  BlockShape block;
  void* workspace;
};

struct ReblockInput {
  Csr blocked;
  int blocks;
  BlockShape from;
  BlockShape to;

  // The shape of its CSR form.
  [[nodiscard]] Csr expanded() const {
    return {blocked.rows * from.rows,
            blocked.columns * from.columns,
            blocked.base,
            nullptr,
            nullptr,
            nullptr};
  }
};

// It treats unsorted block rows as CountBlocks treats unsorted rows.
struct CountReblocked {
  ReblockInput input;
  CountOutput output;
  void* workspace;
};

struct FillReblocked {
  ReblockInput input;
  ValueType type;
  FillOutput output;
  void* workspace;
};

// The same steps seen from CSR, for the checks that guard a vendor's routines.
inline CountBlocks on_block_rows(const CountReblocked& op) {
  return {op.input.blocked, op.input.to, op.output, op.workspace};
}
inline CountBlocks as_csr_count(const CountReblocked& op) {
  return {op.input.expanded(), op.input.to, op.output, op.workspace};
}
inline FillBlocks as_csr_fill(const FillReblocked& op) {
  return {op.input.expanded(), op.input.to, op.type, op.output, op.workspace};
}

std::size_t workspace_size(const Device& device, const TransposeBlocks& op);
void run(const Device& device, const TransposeBlocks& op);

// These borrow the pattern of their CSR form, which could outgrow the int that the size query
// answers.
inline std::size_t workspace_size(const Device&, const CountReblocked&) { return 0; }
inline std::size_t workspace_size(const Device&, const FillReblocked&) { return 0; }
void run(const Device& device, const CountReblocked& op);
void run(const Device& device, const FillReblocked& op);

}  // namespace sparsebridge::impl
