// table.hpp says how to read a row.
#include "table.hpp"

#define VECTORS " { spvec n nnz A.indices A.values i32 baseA type } { dnvec n dense type } "
// A legacy call is not told the length.
#define LONGEST_VECTORS \
  " { spvec longest nnz A.indices A.values i32 baseA type } { dnvec longest dense type } "
#define COO "coo m n nnz A.rows A.indices A.values offset_type baseA type"
#define CSR64 "csr m n nnz A.offsets A.indices A.values i64 i32 baseA type"
// Its own trace adds the count and the strides of a batch.
#define CSRMM(operation, beta)                                                      \
  "?csrmm transposed " operation " m nrhs n nnz [1] [0] [0] *alpha { baseA }" CSR_A \
  "x ldx [1] [0] " beta " y ldy [1] [0]"
#define CSR_B " B.values B.offsets B.indices "
#define CSR_D " D.values D.offsets D.indices "

namespace amd_trace {
namespace {

std::vector<Row> vectors() {
  return {
      // rocSPARSE loses duplicates.
      {ANY(hipsparse, axpyi), "nnz alpha A.values A.indices dense baseA", ""},
      {ONE(hipsparseAxpby), "alpha SpVec beta DnVec", ""},
      {ANY(hipsparse, doti), "device: nnz A.values A.indices dense result baseA",
       "spvv plain" LONGEST_VECTORS "result type local scratch on_device"},
      {ANY(hipsparse, doti), "host: nnz A.values A.indices dense result baseA",
       "spvv plain" LONGEST_VECTORS "scratch type local scratch on_device"},
      {COMPLEX(hipsparse, dotci), "device: nnz A.values A.indices dense result baseA",
       "spvv adjoint" LONGEST_VECTORS "result type local scratch on_device"},
      {ONE(hipsparseSpVV_bufferSize), "plain SpVec DnVec null type bytes", ""},
      {ONE(hipsparseSpVV), "device: adjoint SpVec DnVec result type workspace",
       "spvv conjugated" VECTORS "result type local workspace on_device"},
      {ONE(hipsparseSpVV), "host: transposed SpVec DnVec result type workspace",
       "spvv plain" VECTORS "workspace type local workspace on_device"},
      {REAL(hipsparse, roti), "nnz A.values A.indices dense alpha beta baseA",
       "rot alpha beta" LONGEST_VECTORS "mode"},
      {ONE(hipsparseRot), "alpha beta SpVec DnVec", "rot alpha beta" VECTORS "mode"},
      // It would wait for these scalars.
      {ONE(hipsparseRot), "device: alpha beta SpVec DnVec", "", before_rocm_5_5},
      {ONE(hipsparseSpVV), "device: plain SpVec DnVec result type workspace", "", before_rocm_5_5},
      {ANY(hipsparse, csrmv), "device: plain m n nnz alpha A" CSR_A "x beta y", "",
       before_rocm_5_5},
      {ANY(hipsparse, gthrz), "nnz dense A.values A.indices baseA",
       "?gthr nnz dense A.values A.indices baseA"},
      {ANY(hipsparse, sctr), "nnz A.values A.indices dense baseA", "scatter" LONGEST_VECTORS},
  };
}

// From ROCm 6 on it takes an analysis, which may be null.
std::string bsrmv(const std::string& block, const std::string& beta) {
  return "?bsrmv direction plain m n nnz *alpha { baseA }" CSR_A + block +
         (rocm_version == 5 ? " x " : " (null) x ") + beta + " y";
}

// Where beta has become unity, our own kernel has applied it.
std::vector<Row> matrix_times_vector() {
  return {
      {ANY(hipsparse, csrmv), "plain m n nnz alpha A" CSR_A "x beta y",
       "?csrmv plain m n nnz *alpha { baseA }" CSR_A "(null) x *beta y mode"},
      {ANY(hipsparse, csrmv), "host: adjoint m n nnz alpha A" CSR_A "x beta y",
       "?csrmv adjoint m n nnz *alpha { baseA }" CSR_A "(null) x *beta y"},
      {ANY(hipsparse, csrmv), "device: transposed m n nnz alpha A" CSR_A "x beta y",
       "?csrmv transposed m n nnz *alpha { baseA }" CSR_A "(null) x *unity y on_device"},
      {ANY(hipsparse, csrmv), "host: transposed m n nnz alpha A" CSR_A "x nought y",
       "?csrmv transposed m n nnz *alpha { baseA }" CSR_A "(null) x *unity y"},
      // The mirror image is our own kernel's.
      {ANY(hipsparse, csrmv), "plain m m nnz alpha Symmetric" CSR_A "x beta y",
       "?csrmv plain m m nnz *alpha { baseA }" CSR_A "(null) x *beta y mode"},
      {ANY(hipsparse, bsrmv), "direction plain m n nnz alpha A" CSR_A "rowsA x beta y",
       bsrmv("rowsA", "*beta") + " mode"},
      {ANY(hipsparse, bsrmv).single_only(),
       "host: direction plain m n nnz alpha A" CSR_A "rowsC x nought y", bsrmv("rowsC", "*unity")},
      {ANY(hipsparse, csr2hyb), "m n A" CSR_A "hyb 1 1",
       "?csr2ell m { baseA }" CSR_A "{ baseA } 1 scratch scratch"},
      {ANY(hipsparse, hybmv), "plain alpha A hyb x beta y",
       "?ellmv plain m n *alpha { baseA } scratch scratch 1 x *beta y mode", follows},
      {ONE(hipsparseSpMV_bufferSize), "plain null Csr VecX null VecY type 0 bytes", ""},
      {ONE(hipsparseSpMV), "plain alpha Csr32 VecX beta VecY type 0 workspace",
       "?csrmv plain m n nnz *alpha { baseA }" CSR_A "(null) x *beta y mode"},
      {ONE(hipsparseSpMV), "plain alpha Ell VecX beta VecY type 0 workspace",
       "?ellmv plain m n *alpha { baseA } A.values A.indices width x *beta y mode"},
      // These would need a descriptor, which only a plan may have.
      {ONE(hipsparseSpMV), "plain alpha Csr64 VecX beta VecY type 0 workspace", ""},
      {ONE(hipsparseSpMV), "plain alpha Coo VecX beta VecY type 0 workspace", ""},
      {ONE(hipsparseSpMV), "plain alpha Ell64 VecX beta VecY type 0 workspace", ""},
      // And these get no plan.
      {ONE(hipsparseSpMV_preprocess), "plain null Csr32 VecX null VecY type csr_alg2 workspace",
       ""},
      {ONE(hipsparseSpMV_preprocess), "plain null Coo VecX null VecY type coo_alg2 workspace", ""},
  };
}

std::vector<Row> preprocessed_spmv() {
  std::vector<Row> rows;
  // The arguments are `operation`, alpha, `operands`, beta, `rest` and the workspace.
  const auto add = [&](const std::string& operation, const std::string& operands,
                       const std::string& rest, const Spmv& spmv, bool is_complex = false) {
    const auto add_row = [&](const Routine& routine, const std::string& alpha,
                             const std::string& beta, const std::string& calls, Setting setting) {
      rows.push_back(
          {is_complex ? routine.complex_only() : routine,
           operation + " " + alpha + " " + operands + " " + beta + " " + rest + " workspace", calls,
           setting});
    };
    add_row(ONE(hipsparseSpMV_preprocess), "null", "null", spmv.analysis(), {});
    add_row(ONE(hipsparseSpMV), "alpha", "beta", spmv.product(), follows);
  };
  // This plan has a padded copy of the offsets.
  add("plain", "Csr VecX", "VecY type 0",
      {"plain", "csr_adaptive",
       "csr m n nnz scratch A.indices A.values offset_type i32 baseA type"});
  add("plain", "Csr64 VecX", "VecY type csr_alg2", {"plain", "by_rows", CSR64});
  add("host: plain", "Csc64 VecX", "VecY type 0",
      {"transposed", "by_rows", "csr n m nnz A.offsets A.indices A.values i64 i64 baseA type"});
  add("adjoint", "Csc64 VecY", "VecX type 0",
      {"adjoint", "by_rows", "csc m n nnz A.offsets A.indices A.values i64 i64 baseA type", "m y",
       "n x"},
      true);
  add("plain", "Coo VecX", "VecY type 0", {"plain", "coo_atomic", COO});
  add("plain", "Pairs VecX", "VecY type 0",
      {"plain", "coo_atomic", "coo m n nnz A.rows A.values offset_type baseA type"});
  add("plain", "Ell64 VecX", "VecY type 0",
      {"plain", "by_ell", "ell m n A.indices A.values width i64 baseA type"});
  add("plain", "Bsr64 VecXOf51", "VecYOf39 type 0",
      {"plain", "by_bsr",
       "bsr m n nnz direction rowsA A.offsets A.indices A.values i64 i32 baseA type", "51 x",
       "39 y"});
  return rows;
}

std::vector<Row> matrix_times_matrix() {
  return {
      {ANY(hipsparse, csrmm2), "transposed adjoint m nrhs n nnz alpha A" CSR_A "x ldx nought y ldy",
       CSRMM("adjoint", "*unity") " mode"},
      {ANY(hipsparse, csrmm), "host: transposed m nrhs n nnz alpha A" CSR_A "x ldx beta y ldy",
       CSRMM("plain", "*beta")},
      {ANY(hipsparse, bsrmm),
       "direction plain transposed m nrhs n nnz alpha A" CSR_A "rowsA x ldx beta y ldy",
       "?bsrmm direction plain transposed m nrhs n nnz *alpha { baseA }" CSR_A
       "rowsA x ldx *beta y ldy mode"},
      {ONE(hipsparseSpMM_bufferSize), "plain plain null Csr MatX null MatY type 0 bytes", ""},
      // These would spread Inf.
      {ANY(hipsparse, csrmm), "plain m nrhs n nnz alpha A" CSR_A "x ldx beta y ldy", ""},
      {ANY(hipsparse, bsrmm),
       "direction plain plain m nrhs n nnz alpha A" CSR_A "2 x ldx beta y ldy", ""},
      {ONE(hipsparseSpMM_preprocess), "plain plain null Csr MatX null MatY type 0 workspace", ""},
      {ONE(hipsparseSpMM), "plain plain alpha Csr MatX beta MatY type 0 workspace", "", follows},
      // These would need a descriptor, and rocSPARSE lacks the last two.
      {ONE(hipsparseSpMM), "transposed plain alpha Csr64 MatXOfM beta MatYOfN type 0 workspace",
       ""},
      {ONE(hipsparseSpMM), "plain plain alpha Coo MatX beta MatY type 0 workspace", ""},
      {ONE(hipsparseSpMM), "plain plain alpha Ell MatX beta MatY type 0 workspace", ""},
      {ONE(hipsparseSpMM), "plain plain alpha Pairs MatX beta MatY type 0 workspace", ""},
  };
}

std::vector<Row> preprocessed_spmm() {
  std::vector<Row> rows;
  // Each of `results` is a member of the batch.
  const auto add = [&](const std::string& operations, const std::string& operands,
                       const std::string& result, const std::string& their_operations,
                       const std::string& matrix, const std::string& input,
                       const std::vector<std::string>& results, const std::string& algorithm) {
    const auto call = [&](const std::string& alpha, const std::string& described,
                          const std::string& beta, const std::string& output,
                          const std::string& end) {
      return "spmm " + their_operations + " " + alpha + " { " + described + " } { dnmat " + input +
             " type order } " + beta + " { dnmat " + output + " type order } type " + algorithm +
             " " + end + ";";
    };
    const std::string end = result + " type spmm_segmented workspace";
    rows.push_back({ONE(hipsparseSpMM_preprocess),
                    operations + " null " + operands + " null " + end,
                    call("local", matrix, "local", results[0], "spmm_size local null") +
                        call("local", matrix, "local", results[0], "spmm_analyse local scratch")});
    std::string described = matrix;
    std::string products;
    for (const std::string& output : results)
      products += call("alpha", described += " A.values", "beta", output,
                       "spmm_compute local scratch mode");
    rows.push_back({ONE(hipsparseSpMM), operations + " alpha " + operands + " beta " + end,
                    products, follows});
  };
  const std::vector<std::string> y{"m nrhs ldy y"};
  add("plain plain", "Coo MatX", "MatY", "plain plain", COO, "n nrhs ldx x", y, "spmm_segmented");
  add("plain plain", "Coo MatXInOtherOrder", "MatY", "plain transposed", COO, "nrhs n ldx x", y,
      "spmm_segmented");
  add("plain adjoint", "Coo MatXTransposed", "MatY", "plain adjoint", COO, "nrhs n ldx x", y,
      "spmm_segmented");
  add("plain plain", "Coo MatX", "MatYBatch", "plain plain", COO, "n nrhs ldx x",
      {"m nrhs ldy y", "m nrhs ldy inside:y"}, "spmm_segmented");
  add("transposed plain", "Coo MatXOfM", "MatYOfN", "transposed plain", COO, "m nrhs ldx x",
      {"n nrhs ldy y"}, "spmm_atomic");
  add("host: transposed plain", "Csr64 MatXOfM", "MatYOfN", "transposed plain", CSR64,
      "m nrhs ldx x", {"n nrhs ldy y"}, "spmm_csr");
  return rows;
}

#define PATTERNS "m n A nnz A.offsets A.indices B nnzB B.offsets B.indices C C.offsets total"
#define SUMMANDS "m n alpha A nnz" CSR_A "beta B nnzB" CSR_B "C" CSR_C

std::vector<Row> sums() {
  const char* const count =
      "csrgeam_nnz m n { baseA } nnz A.offsets A.indices { baseB } nnzB B.offsets B.indices "
      "{ baseC } C.offsets total mode";
  // Its own trace has the values of scalars only where they are on the host.
  const char* const fill =
      "?csrgeam m n *alpha { baseA } nnz" CSR_A "*beta { baseB } nnzB" CSR_B "{ baseC }" CSR_C;
  const char* const fill_on_device = "?csrgeam m n alpha { baseA } nnz" CSR_A
                                     "beta { baseB } nnzB" CSR_B "{ baseC }" CSR_C "on_device";
  return {
      {ONE(hipsparseXcsrgeamNnz), PATTERNS, count},
      {ANY(hipsparse, csrgeam), "host: " SUMMANDS, fill},
      {ANY(hipsparse, csrgeam), "device: " SUMMANDS, fill_on_device},
      {ANY(hipsparse, csrgeam2_bufferSizeExt), SUMMANDS "bytes", ""},
      {ONE(hipsparseXcsrgeam2Nnz), PATTERNS " workspace", count},
      {ANY(hipsparse, csrgeam2), "host: " SUMMANDS "workspace", fill},
      {ANY(hipsparse, csrgeam2), "device: " SUMMANDS "workspace", fill_on_device},
  };
}

// A count has 64-bit copies of the offsets, and the indices in place of values.
#define COUNT_STAGE(beta, addend, offsets, end)                                               \
  "spgemm plain plain local { csr m n nnz scratch A.indices A.indices i64 i32 baseA float } " \
  "{ csr n k nnzB scratch B.indices B.indices i64 i32 baseB float } " beta " { csr " addend   \
  " float } { csr m k 0 " offsets " null null i64 i32 zero float } float 0 " end
#define COUNT(beta, addend, offsets)                            \
  COUNT_STAGE(beta, addend, offsets, "spgemm_size local null;") \
  COUNT_STAGE(beta, addend, offsets, "spgemm_count local scratch")
#define FILL_INTO(alpha, beta, addend, result, end)                                         \
  "spgemm plain plain " alpha                                                               \
  " { csr m n nnz A.offsets A.indices A.values i32 i32 baseA type } "                       \
  "{ csr n k nnzB B.offsets B.indices B.values i32 i32 baseB type } " beta " { csr " addend \
  " type } { csr m k " result " i32 i32 baseC type } type 0 " end
#define FILL_STAGE(alpha, beta, addend, entries, end) \
  FILL_INTO(alpha, beta, addend, entries " C.offsets C.indices C.values", end)
#define OWN_RESULT "2 scratch scratch scratch"
#define FILL(unit_beta, beta, addend, entries)                               \
  FILL_STAGE("local", unit_beta, addend, entries, "spgemm_size local null;") \
  FILL_STAGE("alpha", beta, addend, entries, "spgemm_compute local scratch mode")
#define NO_ADDEND(offset_type) "0 0 0 null null null " offset_type " i32 zero"
#define FACTORS "plain plain alpha Csr32 SecondFactor nought Product type 0 spgemm "

std::vector<Row> sparse_products() {
  return {
      {ONE(hipsparseXcsrgemmNnz),
       "plain plain m k n A nnz A.offsets A.indices B nnzB B.offsets B.indices C C.offsets total",
       COUNT("null", NO_ADDEND("i64"), "scratch")},
      {ANY(hipsparse, csrgemm), "host: plain plain m k n A nnz" CSR_A "B nnzB" CSR_B "C" CSR_C,
       FILL_STAGE("local", "null", NO_ADDEND("i32"), "nnz", "spgemm_size local null;")
           FILL_STAGE("local", "null", NO_ADDEND("i32"), "nnz", "spgemm_compute local scratch")},
      {ANY(hipsparse, csrgemm2_bufferSizeExt),
       "m k n alpha A nnz A.offsets A.indices B nnzB B.offsets B.indices beta D nnzD D.offsets "
       "D.indices csrgemm2_info bytes",
       ""},
      {ONE(hipsparseXcsrgemm2Nnz),
       "m k n A nnz A.offsets A.indices B nnzB B.offsets B.indices D nnzD D.offsets D.indices C "
       "C.offsets total csrgemm2_info workspace",
       COUNT("local", "m k nnzD scratch D.indices D.indices i64 i32 baseD", "scratch"), follows},
      {ANY(hipsparse, csrgemm2),
       "m k n alpha A nnz" CSR_A "B nnzB" CSR_B "beta D nnzD" CSR_D "C" CSR_C
       "csrgemm2_info workspace",
       FILL("local", "beta", "m k nnzD D.offsets D.indices D.values i32 i32 baseD", "nnz"),
       follows},
      {ONE(hipsparseSpGEMM_workEstimation), FACTORS "bytes null", ""},
      {ONE(hipsparseSpGEMM_workEstimation), FACTORS "bytes dense", "", follows},
      {ONE(hipsparseSpGEMM_compute), FACTORS "bytes null", "", follows},
      // The result goes to the descriptor's own memory, with alpha on the host.
      {ONE(hipsparseSpGEMM_compute), FACTORS "bytes workspace",
       COUNT("null", NO_ADDEND("i64"), "workspace") ";" FILL_INTO(
           "local", "null", NO_ADDEND("i32"), OWN_RESULT, "spgemm_size local null;")
           FILL_INTO("local", "null", NO_ADDEND("i32"), OWN_RESULT, "spgemm_compute local scratch"),
       follows},
      {ONE(hipsparseSpGEMM_copy), FACTORS, "", follows},
  };
}

}  // namespace

std::vector<Row> product_rows() {
  return joined({vectors, matrix_times_vector, preprocessed_spmv, matrix_times_matrix,
                 preprocessed_spmm, sums, sparse_products});
}

}  // namespace amd_trace
