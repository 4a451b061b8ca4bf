#include "table.hpp"

#include "banded.hpp"
#include "ell_formats.hpp"
#include "narrow.hpp"
#include "values.hpp"

// A case that takes more arguments than the request.
#define WITH(make, ...) [](const Request& request) { return make(request, __VA_ARGS__); }

namespace clients::bench {
namespace {

using namespace cases;

constexpr const char* none = nullptr;
constexpr unsigned rebases = legacy_rebases | descriptor_rebases;
constexpr Block b2x2{2, 2};
constexpr Block b2x4{2, 4};
constexpr Block b3x3{3, 3};
constexpr Block b4x4{4, 4};
constexpr Block b16x16{16, 16};

// clang-format off
// Name, operation, case, routines {legacy, descriptor, C++}, traits, default block and value type.
const std::vector<Group> table{
  {"conversions", {
    // The five core conversions come first.
    {"csr2csc",                "csr2csc",     csr2csc,                {"csr2csc", "Convert", "transpose(csr)"},    descriptor_rebases},
    {"bsr2csr",                "bsr2csr",     bsr2csr,                {"bsr2csr", "Convert", "to_csr(bsr)"},       rebases, b3x3},
    {"gebsr2csr",              "bsr2csr",     gebsr2csr,              {"gebsr2csr", "Convert", "to_csr(bsr)"},     rebases, b2x4},
    {"coosort",                "coosort",     coosort,                {"coosort", "Sort", "sort(coo)"},            no_values},
    {"prune",                  "prune",       prune,                  {"prune", "Prune", "prune(csr)"},            rebases | real_values},
    {"prune-percentage",       "prune",       prune_percentage,       {"prune_percentage"},                        legacy_rebases | real_values},
    {"csr2bsr",                "csr2bsr",     csr2bsr,                {"csr2bsr", "Convert", "to_bsr(csr)"},       rebases, b3x3},
    {"csr2gebsr",              "csr2bsr",     csr2gebsr,              {"csr2gebsr", "Convert", "to_bsr(csr)"},     rebases, b2x4},
    {"gebsr2gebsc",            "gebsr2gebsc", gebsr2gebsc,            {"gebsr2gebsc"},                             0, b2x2},
    {"gebsr2gebsr",            "gebsr2gebsr", gebsr2gebsr,            {"gebsr2gebsr", "Convert", "to_bsr(bsr)"},   rebases, b4x4},
    {"coosort-sorted",         "coosort",     coosort_sorted,         {"coosort", "Sort", "sort(coo)"},            no_values},
    {"csrsort",                "csrsort",     csrsort,                {"csrsort", "Sort", "sort(csr)"},            no_values},
    {"csrsort-sorted",         "csrsort",     csrsort_sorted,         {"csrsort", "Sort", "sort(csr)"},            no_values},
    {"assemble",               none,          assemble,               {none, "Assemble", "combine_duplicates"},    descriptor_rebases},
    {"assemble-duplicates",    none,          assemble_duplicates,    {none, "Assemble", "combine_duplicates"},    descriptor_rebases},
    {"compress",               "prune",       compress,               {"compress"}},
    {"csr2coo",                "csr2coo",     csr2coo,                {"csr2coo"},                                 no_values},
    {"coo2csr",                "coo2csr",     coo2csr,                {"coo2csr"},                                 no_values},
    {"identity",               "identity",    identity,               {"identity"},                                no_values},
    {"gthr",                   "gather",      gthr,                   {"gthr"}},
    {"csr2ell",                "csr2ell",     csr2ell,                {"csr2ell", "Convert", "to_ell(csr)"},       rebases},
    {"ell2csr",                "ell2csr",     ell2csr,                {"ell2csr", "Convert", "to_csr(ell)"},       rebases},
    {"csr2hyb",                "csr2ell",     csr2hyb,                {"csr2hyb"}},
    {"hyb2csr",                "ell2csr",     hyb2csr,                {"hyb2csr"}},
    {"dense2csr",              "dense2csr",   dense2csr,              {"dense2csr", "Convert", "to_csr(dense)"},   dense},
    {"dense2csc",              "dense2csr",   dense2csc,              {"dense2csc", "Convert", "to_csc(dense)"},   dense},
    {"csr2dense",              "csr2dense",   csr2dense,              {"csr2dense", "Convert", "to_dense(csr)"},   dense},
    {"csc2dense",              "csr2dense",   csc2dense,              {"csc2dense", "Convert", "to_dense(csc)"},   dense},
    {"prune-dense",            "prune-dense", prune_dense,            {"prune_dense", "Prune"},                    dense | real_values},
    {"prune-dense-percentage", "prune-dense", prune_dense_percentage, {"prune_dense_percentage"},                  dense | real_values}}},
  // What the descriptor and C++ calls add, and the same work to set beside it.
  {"extras", {
    {"csr2coo-copy",           none,          csr2coo_copy,           {"csr2coo", "Convert", "to_coo(csr)"},       descriptor_rebases},
    {"coo2csr-copy",           none,          coo2csr_copy,           {"coo2csr", "Convert", "to_csr(coo)"},       descriptor_rebases},
    {"transpose-bsr",          none,          transpose_bsr,          {none, none, "transpose(bsr)"},              0, b2x2},
    {"transpose-bsr-as-csr",   none,          transpose_bsr_as_csr,   {none, none, "transpose(csr)"},              0, b2x2},
    {"prune-bsr",              none,          prune_bsr,              {none, "Prune", "prune(bsr)"},               real_values, b2x2},
    {"prune-bsr-as-csr",       none,          prune_bsr_as_csr,       {none, "Prune", "prune(csr)"},               real_values, b2x2}}},
  {"products", {
    {"spmv",               "spmv",              WITH(times_dense, in_csr),                       {none, "SpMV"},                  arithmetic},
    {"spmv-preprocessed",  "spmv",              WITH(times_dense, in_csr),                       {none, "SpMV_preprocessed"},     arithmetic},
    {"spmv-transposed",    "spmv-transposed",   WITH(times_dense, to_transpose),                 {none, "SpMV_transposed"},       arithmetic},
    {"spmv-coo",           "spmv-coo",          WITH(times_dense, in_coo),                       {none, "SpMV"},                  arithmetic},
    {"csrmv",              "spmv",              WITH(times_dense, in_csr),                       {"csrmv"},                       arithmetic},
    {"hybmv",              "spmv-ell",          WITH(times_dense, in_csr),                       {"hybmv"},                       arithmetic},
    {"bsrmv",              "bsrmv",             WITH(times_dense, in_blocks),                    {"bsrmv"},                       arithmetic, b3x3},
    {"spmm",               "spmm-row-major",    WITH(times_dense, in_csr, 8, row_major),         {none, "SpMM"},                  arithmetic},
    {"csrmm",              "spmm-column-major", WITH(times_dense, in_csr, 8),                    {"csrmm"},                       arithmetic},
    {"bsrmm",              "bsrmm",             WITH(times_dense, in_blocks, 8),                 {"bsrmm"},                       arithmetic, b3x3},
    {"csrgeam2",           "spgeam",            csrgeam2,                                        {"csrgeam2", none, "operator+"}, arithmetic},
    {"spgemm",             "spgemm",            WITH(spgemm, thinned),                           {none, "SpGEMM"},                arithmetic},
    {"csrgemm",            "spgemm",            WITH(spgemm, thinned),                           {"csrgemm"},                     arithmetic},
    {"spvv",               "spvv",              spvv,                                            {none, "SpVV"},                  arithmetic},
    {"axpby",              none,                axpby,                                           {none, "Axpby"},                 arithmetic},
    {"axpyi",              none,                axpyi,                                           {"axpyi"},                       arithmetic}}},
  // An analysis runs once for many solves, so only those choose the route of both.
  {"solvers", {
    {"spsv-analysis",      none,                WITH(solve, symmetric),                          {none, "SpSV_analysis"},         arithmetic},
    {"spsv",               "spsv",              WITH(solve, symmetric),                          {none, "SpSV"},                  arithmetic},
    {"spsm-analysis",      none,                WITH(solve, symmetric, 8),                       {none, "SpSM_analysis"},         arithmetic},
    {"spsm",               "spsm",              WITH(solve, symmetric, 8),                       {none, "SpSM"},                  arithmetic},
    {"csrsv2",             "spsv",              WITH(solve, symmetric),                          {"csrsv2"},                      arithmetic},
    {"csrsm2",             "spsm",              WITH(solve, symmetric, 8, in_place),             {"csrsm2"},                      arithmetic},
    {"bsrsv2",             "bsrsv",             WITH(solve, symmetric_in_blocks),                {"bsrsv2"},                      arithmetic, b3x3},
    {"bsrsm2",             "bsrsm",             WITH(solve, symmetric_in_blocks, 8),             {"bsrsm2"},                      arithmetic, b3x3},
    {"csrilu02",           "csrilu0",           WITH(factorise, symmetric, lu),                  {"csrilu02"},                    arithmetic},
    {"csric02",            "csric0",            WITH(factorise, symmetric, cholesky),            {"csric02"},                     arithmetic},
    {"bsrilu02",           "bsrilu0",           WITH(factorise, symmetric_in_blocks, lu),        {"bsrilu02"},                    arithmetic, b3x3},
    {"bsric02",            "bsric0",            WITH(factorise, symmetric_in_blocks, cholesky),  {"bsric02"},                     arithmetic, b3x3}}},
  // From here on, an operation that the rows above decide is not named again.
  {"ell-formats", {
    {"csr2sell",           none,                csr2sell,                                        {none, "Convert"},               descriptor_rebases},
    {"sell2csr",           none,                sell2csr,                                        {none, "Convert"},               descriptor_rebases},
    {"csr2bell",           none,                csr2bell,                                        {none, "Convert"},               descriptor_rebases, b16x16},
    {"bell2csr",           none,                bell2csr,                                        {none, "Convert"},               descriptor_rebases, b16x16},
    {"spmv-sliced-ell",    "spmv-sliced-ell",   WITH(times_dense, in_sliced_ell),                {none, "SpMV_sliced_ell"},       arithmetic},
    {"spmm-sliced-ell",    none,                WITH(times_dense, in_sliced_ell, 8, row_major),  {none, "SpMM_sliced_ell"},       arithmetic},
    {"spmv-blocked-ell",   none,                WITH(narrow_times_dense, in_blocked_ell),        {none, "SpMV_blocked_ell"},      arithmetic, b16x16, Scalar::half},
    {"spmm-blocked-ell",   "spmm-blocked-ell",  WITH(narrow_times_dense, in_blocked_ell, 64),    {none, "SpMM_blocked_ell"},      arithmetic, b16x16, Scalar::half}}},
  {"precisions", {
    {"spmv-half",          none,                WITH(narrow_times_dense, in_narrow_csr),         {none, "SpMV_mixed"},            arithmetic, {}, Scalar::half},
    {"spmv-bfloat16",      none,                WITH(narrow_times_dense, in_narrow_csr),         {none, "SpMV_mixed"},            arithmetic, {}, Scalar::bfloat16},
    {"spmv-int8",          none,                WITH(narrow_times_dense, in_narrow_csr),         {none, "SpMV_mixed"},            arithmetic, {}, Scalar::int8},
    {"spmv-float-double",  none,                float_times_doubles,                             {none, "SpMV_mixed"},            arithmetic, {}, Scalar::real32},
    {"spmm-half",          none,                WITH(narrow_times_dense, in_narrow_csr, 8, row_major), {none, "SpMM_mixed"},      arithmetic, {}, Scalar::half},
    {"spmm-bfloat16",      none,                WITH(narrow_times_dense, in_narrow_csr, 8, row_major), {none, "SpMM_mixed"},      arithmetic, {}, Scalar::bfloat16},
    {"sddmm-half",         none,                WITH(sddmm, 64),                                 {none, "SDDMM"},                 arithmetic, {}, Scalar::half}}},
  {"other-products", {
    {"sddmm",              "sddmm",             WITH(sddmm, 64),                                 {none, "SDDMM"},                 arithmetic, {}, Scalar::real32},
    {"sddmm-bsr",          "sddmm-bsr",         sddmm_bsr,                                       {none, "SDDMM"},                 arithmetic, b16x16, Scalar::real32},
    {"spgemm-reuse",       "spgemm-reuse",      WITH(spgemm_reuse, thinned),                     {none, "SpGEMMreuse"},           arithmetic},
    {"spgeam",             none,                csrgeam2,                                        {none, "SpGEAM"},                arithmetic},
    {"bsrxmv",             "bsrxmv",            bsrxmv,                                          {"bsrxmv"},                      arithmetic, b3x3},
    {"gemvi",              "gemvi",             gemvi,                                           {"gemvi"},                       arithmetic},
    {"gemmi",              none,                WITH(times_dense, in_csr, 8, row_major),         {"gemmi"},                       arithmetic}}},
  // A name ends in the columns of the dense operands, and d, f or h for double, float or half.
  {"widths", {
    {"spmm-rows-8d",         none, WITH(narrow_times_dense, in_narrow_csr, 8, row_major),         {none, "SpMM_mixed"},      arithmetic},
    {"spmm-rows-32d",        none, WITH(narrow_times_dense, in_narrow_csr, 32, row_major),        {none, "SpMM_mixed"},      arithmetic},
    {"spmm-rows-32f",        none, WITH(narrow_times_dense, in_narrow_csr, 32, row_major),        {none, "SpMM_mixed"},      arithmetic, {}, Scalar::real32},
    {"spmm-rows-128f",       none, WITH(narrow_times_dense, in_narrow_csr, 128, row_major),       {none, "SpMM_mixed"},      arithmetic, {}, Scalar::real32},
    {"spmm-columns-8d",      none, WITH(narrow_times_dense, in_narrow_csr, 8, column_major),      {none, "SpMM_mixed"},      arithmetic},
    {"spmm-columns-32d",     none, WITH(narrow_times_dense, in_narrow_csr, 32, column_major),     {none, "SpMM_mixed"},      arithmetic},
    {"spmm-columns-32f",     none, WITH(narrow_times_dense, in_narrow_csr, 32, column_major),     {none, "SpMM_mixed"},      arithmetic, {}, Scalar::real32},
    {"spmm-columns-128f",    none, WITH(narrow_times_dense, in_narrow_csr, 128, column_major),    {none, "SpMM_mixed"},      arithmetic, {}, Scalar::real32},
    {"spmm-rows-64h",        none, WITH(narrow_times_dense, in_narrow_csr, 64, row_major),        {none, "SpMM_mixed"},      arithmetic, {}, Scalar::half},
    {"spmm-transposed-128f", none, WITH(narrow_times_dense, narrow_to_transpose, 128, row_major), {none, "SpMM_transposed"}, arithmetic, {}, Scalar::real32},
    {"spmm-coo-8d",          none, WITH(times_dense, in_coo, 8, row_major),                       {none, "SpMM_mixed"},      arithmetic},
    {"sddmm-32f",            none, WITH(sddmm, 32),                                               {none, "SDDMM"},           arithmetic, {}, Scalar::real32},
    {"sddmm-128f",           none, WITH(sddmm, 128),                                              {none, "SDDMM"},           arithmetic, {}, Scalar::real32}}},
  {"squares", {
    {"spgemm-square",        none, WITH(spgemm, whole),       {none, "SpGEMM"},      arithmetic | shows_memory},
    {"csrgemm-square",       none, WITH(spgemm, whole),       {"csrgemm"},           arithmetic | shows_memory},
    {"spgemm-reuse-square",  none, WITH(spgemm_reuse, whole), {none, "SpGEMMreuse"}, arithmetic}}},
  {"banded", {
    {"gtsv2",              "gtsv",              WITH(banded, Systems::one_long),                 {"gtsv2"},                       arithmetic},
    {"gtsv2-many",         "gtsv",              WITH(banded, Systems::one_matrix),               {"gtsv2"},                       arithmetic},
    {"gtsv2-nopivot",      "gtsv-nopivot",      WITH(banded, Systems::one_long),                 {"gtsv2_nopivot"},               arithmetic},
    {"gtsv2-nopivot-many", "gtsv-nopivot",      WITH(banded, Systems::one_matrix),               {"gtsv2_nopivot"},               arithmetic},
    {"gtsv2-strided",      "gtsv-strided",      WITH(banded, Systems::strided),                  {"gtsv2StridedBatch"},           arithmetic},
    {"gtsv-interleaved",   "gtsv-interleaved",  WITH(banded, Systems::interleaved),              {"gtsvInterleavedBatch"},        arithmetic},
    {"gpsv-interleaved",   "gpsv-interleaved",  WITH(banded, Systems::interleaved, 5),           {"gpsvInterleavedBatch"},        arithmetic}}},
  // A name ends in the rows of each system.
  {"batches", {
    {"gtsv2-strided-64",      none, WITH(banded, Systems::strided, 3, 64),       {"gtsv2StridedBatch"},    arithmetic},
    {"gtsv2-strided-512",     none, WITH(banded, Systems::strided, 3, 512),      {"gtsv2StridedBatch"},    arithmetic},
    {"gtsv2-strided-4096",    none, WITH(banded, Systems::strided, 3, 4096),     {"gtsv2StridedBatch"},    arithmetic},
    {"gtsv-interleaved-64",   none, WITH(banded, Systems::interleaved, 3, 64),   {"gtsvInterleavedBatch"}, arithmetic},
    {"gtsv-interleaved-512",  none, WITH(banded, Systems::interleaved, 3, 512),  {"gtsvInterleavedBatch"}, arithmetic},
    {"gtsv-interleaved-4096", none, WITH(banded, Systems::interleaved, 3, 4096), {"gtsvInterleavedBatch"}, arithmetic}}},
  {"other-solvers", {
    {"spsv-updated",       none,                WITH(solve, symmetric),                          {none, "SpSV_updated"},          arithmetic},
    {"spsm-updated",       none,                WITH(solve, symmetric, 8),                       {none, "SpSM_updated"},          arithmetic},
    {"spsm-ex",            none,                WITH(solve, symmetric, 8),                       {none, "SpSM_solve_ex"},         arithmetic},
    {"csrcolor",           none,                csrcolor,                                        {"csrcolor"},                    arithmetic}}},
  {"plans", {
    {"assemble-triangles",   none, WITH(assemble_elements, Elements::triangles),   {none, "Assemble"},                      arithmetic},
    {"reassemble-triangles", none, WITH(reassemble_elements, Elements::triangles), {none, none, "plan(assembly)"},          arithmetic},
    {"assemble-hexahedra",   none, WITH(assemble_elements, Elements::hexahedra),   {none, "Assemble"},                      arithmetic},
    {"reassemble-hexahedra", none, WITH(reassemble_elements, Elements::hexahedra), {none, none, "plan(assembly)"},          arithmetic},
    {"refresh-transpose",    none, refresh_transpose,                              {none, none, "plan(transpose)"},         arithmetic},
    {"refresh-permuted",     none, refresh_permuted,                               {none, none, "plan(submatrix)"},         arithmetic}}},
  {"selections", {
    {"select-rows",          none, select_rows,                                    {none, none, "select_rows"},             arithmetic},
    {"submatrix",            none, submatrix,                                      {none, none, "submatrix"},               arithmetic},
    {"permute",              none, permute,                                        {none, none, "submatrix"},               arithmetic},
    {"tril",                 none, tril,                                           {none, none, "tril"},                    arithmetic},
    {"prune-blocks",         none, prune_blocks,                                   {none, none, "prune_blocks"},            arithmetic, b3x3}}},
  {"values", {
    {"get-diagonal",         none, get_diagonal,                                   {none, none, "get_diagonal"},            arithmetic},
    {"set-diagonal",         none, set_diagonal,                                   {none, none, "set_diagonal"},            arithmetic},
    {"scale",                none, scale_matrix,                                   {none, none, "scale"},                   arithmetic},
    {"scale-rows",           none, scale_rows,                                     {none, none, "scale_rows"},              arithmetic},
    {"scale-both",           none, scale_both,                                     {none, none, "scale(left, right)"},      arithmetic},
    {"zero-rows-columns",    none, zero_rows_columns,                              {none, none, "zero_rows_columns"},       arithmetic},
    {"row-sums",             none, WITH(reduce_lines, of_rows, sum),               {none, none, "row_sums"},                arithmetic},
    {"row-norms",            none, WITH(reduce_lines, of_rows, two_norm),          {none, none, "row_norms"},               arithmetic},
    {"column-sums",          none, WITH(reduce_lines, of_columns, sum),            {none, none, "column_sums"},             arithmetic},
    {"column-norms",         none, WITH(reduce_lines, of_columns, two_norm),       {none, none, "column_norms"},            arithmetic},
    {"cast",                 none, cast,                                           {none, none, "copy"},                    arithmetic},
    {"dense-axpby",          none, dense_axpby,                                    {none, none, "axpby"},                   arithmetic},
    {"dense-multiply",       none, dense_multiply,                                 {none, none, "multiply"},                arithmetic},
    {"dense-dot",            none, dense_dot,                                      {none, none, "dot"},                     arithmetic},
    {"dense-norm",           none, dense_norm,                                     {none, none, "norm"},                    arithmetic}}}};
// clang-format on

}  // namespace

const std::vector<Group>& function_table() { return table; }

}  // namespace clients::bench
