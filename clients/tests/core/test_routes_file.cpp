// Reading the file that SPARSEBRIDGE_ROUTES_FILE names.
#include <sys/stat.h>

#include "core/routes_file.hpp"
#include "support/fixture.hpp"

namespace clients {
namespace {

testing::AssertionResult refuses_routes(const std::string& path, const std::string& cause) {
  const Variable variable(routes_variable, path.c_str());
  hipsparseHandle_t handle = nullptr;
  const hipsparseStatus_t status = hipsparseCreate(&handle);
  const auto result = failed_with(status, HIPSPARSE_STATUS_INVALID_VALUE,
                                  std::string(routes_variable) + ": " + path + cause);
  (void)hipsparseDestroy(handle);
  return result;
}

TEST(RoutesFile, ReadsAlikeHoweverItWasSaved) {
  const std::string name = suitable_backend();
  const auto with_ends = [&](const std::string& end) {
    return "sparsebridge-routes 1" + end + "backend " + name + end + "csr2coo vendor # fast" + end +
           "csr2csc native" + end + "gather vendor from 2";
  };
  for (const std::string& text :
       {with_ends("\n") + '\n', with_ends("\n"), with_ends("\r\n") + "\r\n", with_ends("\r"),
        "\xEF\xBB\xBF" + with_ends("\n"), "\xEF\xBB\xBF# Mine\n\n" + with_ends(" \t\n\n  "),
        with_ends("#5% faster, caf\xE9\n") + "# no line end",
        "sparsebridge-routes\t1\nbackend\t" + name +
            "\ngather\tvendor\t from\t2\ncsr2csc\t\tnative\n\tcsr2coo  vendor\n"}) {
    SCOPED_TRACE(text);
    const TestContext context = created_with_routes(text);
    (void)context.csr2coo({0, 1, 2}, 0);
    EXPECT_EQ(context.handle.last_route(), vendor_if_any());
    (void)context.csr2csc(stencil_matrix(3, false, 1));
    EXPECT_EQ(context.handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
    (void)context.gather<double>({1, 2}, {1, 0}, 0);
    EXPECT_EQ(context.handle.last_route(), vendor_if_any());
    (void)context.gather<double>({1, 2}, {1}, 0);
    EXPECT_EQ(context.handle.last_route(), SPARSEBRIDGE_ROUTE_NATIVE);
  }
}

TEST(RoutesFile, IsRefusedWithTheLineAndTheCause) {
  using namespace std::string_literals;
  const std::string head = routes_heading();
  const std::vector<std::pair<std::string, std::string>> texts_and_causes{
      {"", ": it is empty"},
      {"\xEF\xBB\xBF# Nothing\n \n", ": it is empty"},
      {head + std::string(64 << 10, '\n'), ": it is over 64 KiB"},
      {"\xFF\xFEs\0p\0"s, ": it has NUL bytes, so it is UTF-16"},
      {"\0s\0p"s, ": it has NUL bytes, so it is UTF-16"},
      {"spmv native\n", ":1: this is not a file of routes"},
      {"sparsebridge-routes\n", ":1: the version is missing"},
      {"sparsebridge-routes 1.0\n", ":1: the version \"1.0\" is not a whole number"},
      {"#\nsparsebridge-routes 2 new\n", ":2: version 2 needs a newer sparsebridge"},
      {"sparsebridge-routes 1\n", ":1: \"backend amd\" or \"backend nvidia\" must follow"},
      {"sparsebridge-routes 1\nspmv native\n", ":2: \"backend amd\" or"},
      {"sparsebridge-routes 1\nbackend host\n", ":2: the backend \"host\" is not amd or nvidia"},
      {head + "\r\nSpMV native\n", ":4: the operation \"SpMV\" is unknown"},
      {head + "spmv # native\n", ":3: the route is missing"},
      {head + "spmv auto\n", ":3: the route \"auto\" is not vendor or native"},
      {head + "spmv\xC2\xA0native\n", ":3: the operation \"spmv??native\" has a character that"},
      {head + "spmv,native\n", ":3: there is a comma"},
      {head + "spmv native 100\n", ":3: unexpected \"100\" after the route"},
      {head + "spmv native % fast\n", ":3: unexpected \"% fast\" after the route"},
      {head + "spmv native from\n", ":3: the size is missing"},
      {head + "spmv native from 1,000\n", ":3: there is a comma"},
      {head + "spmv native from 1e6\n", ":3: the size \"1e6\" is not a whole number"},
      {head + "spmv native from -1\n", ":3: the size \"-1\" is not a whole number"},
      {head + "spmv native from 9223372036854775808\n", ":3: the size \"9223372036854775808\""},
      {head + "spmv native from 1 000\n", ":3: unexpected \"000\" after the size"},
      {head + "spmv native\nrot native\nspmv native\n",
       ":5: the operation \"spmv\" already has a line"}};
  const sparsebridge::Folder folder;
  for (const auto& [text, cause] : texts_and_causes) {
    std::ofstream(folder.file, std::ios::binary) << text;
    EXPECT_TRUE(refuses_routes(folder.file, cause));
  }
}

TEST(RoutesFile, MustBeARegularFile) {
  const sparsebridge::Folder folder;
  EXPECT_TRUE(refuses_routes(folder.file, ": No such file or directory"));
  EXPECT_TRUE(refuses_routes(folder.path, ": Is a directory"));
  ASSERT_EQ(mkfifo(folder.file.c_str(), 0600), 0);
  EXPECT_TRUE(refuses_routes(folder.file, ": it is not a regular file"));
  EXPECT_NO_THROW(created_with(routes_variable, ""));
}

TEST(RoutesFile, OfAnotherBackendIsRefusedExceptOnTheHost) {
  const std::string other = suitable_backend() == "amd" ? "nvidia" : "amd";
  const sparsebridge::Folder folder;
  std::ofstream(folder.file) << "sparsebridge-routes 1\nbackend " << other << "\nspmv vendor\n";
  if (sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_HOST) {
    EXPECT_NO_THROW(created_with(routes_variable, folder.file.c_str()));
  } else {
    EXPECT_TRUE(refuses_routes(folder.file, ":2: the routes are for the " + other + " backend"));
  }
}

}  // namespace
}  // namespace clients
