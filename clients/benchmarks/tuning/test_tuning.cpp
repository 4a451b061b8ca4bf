// The choice of routes from made-up times, and the file that it is saved in.
#include <gtest/gtest.h>

#include <sys/stat.h>

#include "api.hpp"
#include "cases/table.hpp"
#include "cpp/folder.hpp"
#include "replaced_file.hpp"
#include "routes_text.hpp"
#include "support/environment.hpp"

namespace clients::bench {
namespace {

namespace fs = std::filesystem;

constexpr Attempt wrong{0.001, false};
constexpr Attempt declined{0.001, true, true};

Comparison on(const char* matrix, Attempt vendor, Attempt native, std::int64_t size = 1000) {
  return {"spmv", matrix, size, vendor, native};
}

// The rule for spmv, as its line has it.
std::string rule_from(const std::vector<Comparison>& cases) {
  const std::vector<Choice> choices = choose_routes(cases);
  if (choices.empty()) return "no evidence";
  if (!choices[0].winner) return "built-in";
  return (choices[0].winner == Winner::vendor ? "vendor" : "native") +
         (choices[0].from == 0 ? "" : " from " + std::to_string(choices[0].from));
}

TEST(ChoiceOfRoute, IsTheFasterOne) {
  EXPECT_EQ(rule_from({on("a", {2}, {1}), on("b", {30}, {20})}), "native");
  EXPECT_EQ(rule_from({on("a", {1}, {2}), on("b", {20}, {30})}), "vendor");
}

TEST(ChoiceOfRoute, StaysBuiltInForANearTie) {
  EXPECT_EQ(rule_from({on("a", {1.04}, {1})}), "built-in");
  EXPECT_EQ(rule_from({on("a", {1.06}, {1})}), "native");
  EXPECT_EQ(rule_from({on("a", {0.0056}, {0.0052})}), "built-in");  // Within the jitter.
  EXPECT_EQ(rule_from({on("a", {0}, {0})}), "built-in");
  EXPECT_EQ(rule_from({on("a", {2}, {1}), on("b", {50}, {100})}), "built-in");
}

TEST(ChoiceOfRoute, WeighsOneLargeLossAgainstSeveralGains) {
  std::vector cases(3, on("a", {2}, {1}));
  cases.push_back(on("b", {1}, {2}));
  EXPECT_EQ(rule_from(cases), "native");
  cases.back().native = {6};  // The geometric mean would still favour native.
  EXPECT_EQ(rule_from(cases), "vendor");
}

TEST(ChoiceOfRoute, ChangesBetweenTheSizesWhereTheWinnerDoes) {
  EXPECT_EQ(rule_from({on("a", {10}, {20}, 1'000'000), on("a", {2}, {1}, 100),
                       on("a", {2}, {1}, 10'000)}),
            "vendor from 100000");
  EXPECT_EQ(rule_from({on("a", {1}, {2}, 100), on("a", {2}, {1}, 10'000),
                       on("a", {20}, {10}, 1'000'000)}),
            "native from 1000");
}

TEST(ChoiceOfRoute, HasNoThresholdWithoutEvidenceThatSizeMatters) {
  EXPECT_EQ(rule_from({on("a", {3}, {1}, 100), on("b", {1}, {2}, 10'000)}), "native");
  EXPECT_EQ(rule_from({on("a", {3}, {1}, 100), on("a", {1}, {2}, 150)}), "native");
  EXPECT_EQ(rule_from({on("a", {1}, {1.01}, 100), on("a", {2}, {1}, 10'000)}), "native");
}

TEST(ChoiceOfRoute, IsNeverOneThatWasWrongAnywhere) {
  EXPECT_EQ(rule_from({on("a", {1}, {9}), on("b", wrong, {9})}), "native");
  EXPECT_EQ(rule_from({on("a", {9}, {1}), on("b", {9}, wrong)}), "vendor");
  EXPECT_EQ(rule_from({on("a", wrong, {1}), on("b", {1}, wrong)}), "built-in");
  // The last step was native and wrong, on one setting or on both.
  EXPECT_EQ(rule_from({on("a", {1}, {9}), on("b", {1, false, true}, {1})}), "native");
  EXPECT_EQ(rule_from({on("a", {9}, {1}), on("b", {1, false, true}, wrong)}), "vendor");
}

TEST(ChoiceOfRoute, IgnoresCasesThatTheVendorDeclined) {
  EXPECT_EQ(rule_from({on("a", declined, {9})}), "no evidence");
  EXPECT_EQ(rule_from({on("a", declined, wrong)}), "no evidence");
  EXPECT_EQ(rule_from({on("a", declined, {9}), on("b", {1.2}, {1})}), "native");
}

TEST(RoutesText, HasALineForEachOperationThatWasCompared) {
  const std::vector<Choice> choices = choose_routes({{"spmv", "a", 100, {2}, {1}},
                                                     {"spvv", "a", 100, {1}, {1}},
                                                     {"spsv", "a", 100, declined, {1}},
                                                     {"prune", "two\nlines", 100, wrong, {1}},
                                                     {"spmv", "a", 10'000, {1}, {4}}});
  EXPECT_EQ(routes_text("amd", "Made up", choices),
            R"(sparsebridge-routes 1
backend amd
# Made up
spmv vendor from 1000                 # native is 0.25 to 2.00 times as fast in 2 cases
# spvv keeps its built-in route; a near tie: native is 1.00 times as fast in 1 case
prune native                          # the vendor failed or was wrong on two?lines
)");
}

TEST(RoutesText, IsRefusedIfNothingWorked) {
  EXPECT_THROW(routes_text("amd", "", {}), std::runtime_error);
  EXPECT_THROW(routes_text("amd", "", choose_routes({on("a", wrong, wrong)})), std::runtime_error);
}

TEST(RoutesText, IsReadByTheLibraryWithEveryOperationOfTheBenchmark) {
  std::vector<Comparison> cases;
  for (const Group& group : function_table()) {
    for (const Function& function : group.functions) {
      if (function.operation == nullptr) continue;
      cases.push_back({function.operation, "a", 100, {2}, {1}});
      cases.push_back({function.operation, "a", 10'000, {1}, {2}});
    }
  }
  const std::vector<Choice> choices = choose_routes(cases);
  ASSERT_GT(choices.size(), 30U);
  const sparsebridge::Folder folder;
  const bool is_nvidia = sparsebridgeGetBackend() == SPARSEBRIDGE_BACKEND_NVIDIA;
  const std::string text = routes_text(is_nvidia ? "nvidia" : "amd", "Made up", choices);
  const Variable variable("SPARSEBRIDGE_ROUTES_FILE", folder.file.c_str());
  ReplacedFile(folder.file).write(text);
  EXPECT_NO_THROW(Handle{}) << sparsebridgeGetLastErrorMessage();
  ReplacedFile(folder.file).write(text + "spmv native\n");
  EXPECT_THROW(Handle{}, std::runtime_error);
}

std::string contents(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

TEST(SavedFile, StaysUntilItIsWrittenAndKeepsItsLinkAndPermissions) {
  const sparsebridge::Folder folder;
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  std::ofstream(folder.file) << "old";
  fs::permissions(folder.file, permissions);
  fs::create_symlink(folder.file, folder.path / "link");
  const ReplacedFile file(folder.path / "link");
  EXPECT_EQ(contents(folder.file), "old");
  EXPECT_EQ(folder.files(), 2);
  file.write("new");
  EXPECT_EQ(contents(folder.file), "new");
  EXPECT_EQ(fs::status(folder.file).permissions(), permissions);
  EXPECT_TRUE(fs::is_symlink(folder.path / "link"));
  EXPECT_EQ(folder.files(), 2);
}

TEST(SavedFile, IsRefusedAtOnceIfItCannotBeWritten) {
  const sparsebridge::Folder folder;
  ASSERT_EQ(mkfifo((folder.path / "pipe").c_str(), 0600), 0);
  for (const auto& [name, cause] : {std::pair{"absent/routes", "No such file or directory"},
                                    {"absent/", "No such file or directory"},
                                    {".", "Is a directory"},
                                    {"pipe", "it is not a regular file"}}) {
    const std::string path = folder.path / name;
    try {
      const ReplacedFile file(path);
      ADD_FAILURE() << name << " was accepted";
    } catch (const std::runtime_error& error) {
      EXPECT_EQ(error.what(), path + ": " + cause);
    }
  }
  EXPECT_EQ(folder.files(), 1);
}

}  // namespace
}  // namespace clients::bench
