#include "tests/support/testing.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

namespace {

std::map<std::string, zoo::testing::TestMain>& tests()
{
    static std::map<std::string, zoo::testing::TestMain> byName;
    return byName;
}

} // namespace

bool zoo::testing::registerTest(const char* sourceFile, TestMain run)
{
    const std::string stem = std::filesystem::path(sourceFile).stem().string();
    return tests().emplace(stem.substr(0, stem.rfind("_test")), std::move(run)).second;
}

int main(int argc,
         char** argv) // NOLINT(bugprone-exception-escape): an exception should fail the test loudly.
{
    if (argc > 1 && tests().contains(argv[1])) {
        const zoo::testing::TestMain& run = tests()[argv[1]];
        argv[1] = argv[0];
        return run(argc - 1, argv + 1);
    }
    fmt::print(stderr, "Name one of these tests:\n");
    for (const auto& [name, run] : tests())
        fmt::print(stderr, "  {}\n", name);
    return 2;
}
