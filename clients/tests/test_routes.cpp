// Pins which route each operation takes, so that a mistyped overload cannot fall back unnoticed.
#include "fixture.hpp"

namespace clients {
namespace {

constexpr auto N = SPARSEBRIDGE_ROUTE_NATIVE;
constexpr auto V = SPARSEBRIDGE_ROUTE_VENDOR;

// By sparsebridgeBackend_t: host, nvidia, amd.
using PerBackend = std::array<sparsebridgeRoute_t, 3>;

struct Row {
  const char* name;
  PerBackend when_vendor;
  PerBackend when_auto;
  std::function<void(Converter&)> call;
};

std::vector<Row> rows() {
  static const auto csr = stencil_matrix(3, false, 1);
  const auto blocked = [](Block block) { return host_csr_to_gebsr(csr, block, 0); };
  const auto coo = [](int count) {
    return Coo{count, count, random_permutation(count), host_identity(count), {}};
  };
  return {
      {"csr2csc", {N, V, V}, {N, N, V}, [](Converter& c) { c.csr2csc(csr); }},
      {"Csr2cscEx2", {N, V, V}, {N, N, V}, [](Converter& c) { c.csr2csc_ex2(csr, HIP_R_64F); }},
      {"Csr2cscEx2, 2 bytes",
       {N, V, N},
       {N, N, N},
       [](Converter& c) { c.csr2csc_ex2(with_awkward_values<std::int16_t>(csr, 0), HIP_R_16F); }},
      {"csr2bsr",
       {N, V, V},
       {N, N, V},
       [](Converter& c) {
         c.to_blocks(BlockApi::bsr, csr, {2, 2}, 0);
       }},
      {"csr2gebsr",
       {N, V, V},
       {N, N, V},
       [](Converter& c) {
         c.to_blocks(BlockApi::gebsr, csr, {2, 3}, 0);
       }},
      {"csr2bsr, 1 x 1, changing base",
       {N, N, V},
       {N, N, V},
       [](Converter& c) {
         c.to_blocks(BlockApi::bsr, csr, {1, 1}, 1);
       }},
      {"csr2bsr, block larger than matrix",
       {N, N, V},
       {N, N, V},
       [](Converter& c) {
         c.to_blocks(BlockApi::bsr, csr, {28, 28}, 0);
       }},
      {"bsr2csr, 1 x 1, changing base",
       {N, N, V},
       {N, N, V},
       [=](Converter& c) {
         c.from_blocks(BlockApi::bsr, blocked({1, 1}), 1);
       }},
      {"bsr2csr",
       {N, V, V},
       {N, N, V},
       [=](Converter& c) {
         c.from_blocks(BlockApi::bsr, blocked({2, 2}), 0);
       }},
      {"gebsr2csr",
       {N, V, V},
       {N, N, V},
       [=](Converter& c) {
         c.from_blocks(BlockApi::gebsr, blocked({2, 3}), 0);
       }},
      {"coosortByRow", {N, V, V}, {N, N, V}, [=](Converter& c) { (void)c.sort(coo(50), true); }},
      {"coosortByColumn",
       {N, V, V},
       {N, N, V},
       [=](Converter& c) { (void)c.sort(coo(50), false); }},
      {"coosort, 64 rows",
       {N, V, N},
       {N, N, N},
       [=](Converter& c) { (void)c.sort(coo(64), true); }},
      {"identity", {N, V, V}, {N, N, V}, [](Converter& c) { (void)c.identity(5); }},
      {"gthr", {N, V, V}, {N, N, V}, [](Converter& c) { c.gather(csr.values, csr.indices, 0); }},
      {"coo2csr",
       {N, V, V},
       {N, N, V},
       [](Converter& c) {
         (void)c.coo2csr({0, 1}, 2, 0);
       }},
      {"csr2coo", {N, V, V}, {N, N, V}, [](Converter& c) { (void)c.csr2coo(csr.offsets, 0); }},
      {"prune", {N, V, V}, {N, N, V}, [](Converter& c) { c.prune(csr, 0.5, 0); }},
      {"prune at 0", {N, V, N}, {N, N, N}, [](Converter& c) { c.prune(csr, 0.0, 0); }},
      {"prune, device pointer mode",
       {N, V, N},
       {N, N, N},
       [](Converter& c) {
         c.set_scalars_on_device(true);
         c.prune(csr, 0.5, 0);
       }},
      {"prune by percentage", {N, V, V}, {N, N, V}, [](Converter& c) {
         c.prune_by_percentage(csr, 50.0, 0);
       }}};
}

TEST(Routes, AreThoseOfTheTable) {
  const sparsebridgeBackend_t backend = sparsebridgeGetBackend();
  for (const Row& row : rows()) {
    for (const auto& choice : {std::pair(N, N), std::pair(V, row.when_vendor.at(backend)),
                               std::pair(SPARSEBRIDGE_ROUTE_AUTO, row.when_auto.at(backend))}) {
      SCOPED_TRACE(std::string(row.name) + " on " + sparsebridgeGetRouteName(choice.first));
      Converter converter(choice.first);
      converter.between_calls = [&] {
        EXPECT_EQ(converter.handle.last_route(), choice.second) << "in the count";
      };
      row.call(converter);
      EXPECT_EQ(converter.handle.last_route(), choice.second);
    }
  }
}

TEST(Routes, NoneRanForAnEmptyOrRefusedCall) {
  const Converter converter(V);
  EXPECT_EQ(converter.handle.last_route(), SPARSEBRIDGE_ROUTE_NONE);
  for (const int count : {0, -1}) {
    (void)converter.identity(5);
    hipsparseCreateIdentityPermutation(converter.handle, count, nullptr);
    EXPECT_EQ(converter.handle.last_route(), SPARSEBRIDGE_ROUTE_NONE);
  }
}

}  // namespace
}  // namespace clients
