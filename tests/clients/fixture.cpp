#include "clients/fixture.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iterator>
#include <limits>

#include "support/environment.hpp"
#include "support/text.hpp"

namespace fragpu::client_tests {
namespace {

testing::AssertionResult are_near(const Numbers& actual, const Numbers& expected, double tolerance) {
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << actual.size() << " numbers, not " << expected.size();
    const auto is_near = [=](double a, double b) { return std::abs(a - b) <= tolerance; };
    const auto [ours, theirs] = std::mismatch(actual.begin(), actual.end(), expected.begin(), is_near);
    if (ours == actual.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "number " << ours - actual.begin() << " is " << *ours << ", not " << *theirs;
}

}  // namespace

void Client::expect_near(const Numbers& actual, const Numbers& expected, double tolerance) {
    SCOPED_TRACE(concat("result ", ++results_));
    EXPECT_TRUE(are_near(actual, expected, tolerance));

    const auto folder = environment("FRAGPU_TEST_RESULTS");
    if (!folder) return;
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const std::filesystem::path path =
        concat(*folder, '/', test.test_suite_name(), '.', test.name(), '.', results_);
    if (std::ifstream first_run{path}) {
        const Numbers theirs(std::istream_iterator<double>(first_run), {});
        EXPECT_TRUE(are_near(actual, theirs, tolerance)) << "beside the first run";
        return;
    }
    std::ofstream file(path);
    file << std::setprecision(std::numeric_limits<double>::max_digits10);
    for (const double number : actual) file << number << '\n';
    EXPECT_TRUE(file.flush()) << "cannot write " << path;
}

const peers::Device& Client::shared_device() {
    static const peers::Device opened{opencl::Device()};
    return opened;
}

}  // namespace fragpu::client_tests
