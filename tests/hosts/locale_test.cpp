#include <bit>
#include <clocale>
#include <limits>
#include <locale>
#include <random>

#include <fragpu/fragpu.hpp>

#include "support/fails_with.hpp"
#include "support/text.hpp"

namespace fragpu {
namespace {

TEST(Locale, ChangesNoNumberAndNoName) {
    std::locale::global(std::locale("tr_TR.UTF-8"));
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");

    const GPU gpu;
    const GPUProgram program = gpu.program("const float I, const int n, float a[]",
                                           "float gpu(int i) { return I + float(n) + 0.25 + a(i + 1000); }");
    const std::vector<float> values(1001, 0.125F);
    EXPECT_EQ(program.exec(1001, {{"I", 1.5}, {"n", 12345}, {"a", values}}).read().at(0), 12346.875F);
    EXPECT_ERROR(type_mismatch, "is 1234.5,", program.exec(1, {{"I", 1}, {"n", 1234.5}, {"a", values}}));
}

template <class Real>
void expect_text_as_from_to_chars(Real value) {
    std::array<char, 32> text{};
    char* const end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
    EXPECT_EQ(shortest_text(value), std::string(text.data(), end));
}

TEST(Locale, ChangesNoNumberWhereToCharsIsMissing) {
    std::locale::global(std::locale("tr_TR.UTF-8"));
    EXPECT_EQ(with_decimals(-1234.5, 2), "-1234.50");
    using Limits = std::numeric_limits<double>;
    for (const double value : {0.0, -0.0, 0.1, -1234.5, 1e5, 1e-4, 123456789.0, 1e23, Limits::max(),
                               Limits::denorm_min(), -Limits::infinity(), Limits::quiet_NaN()}) {
        expect_text_as_from_to_chars(value);
        expect_text_as_from_to_chars(static_cast<float>(value));
    }
    std::mt19937_64 bits(1);
    for (int turn = 0; turn < 2000; ++turn) {
        expect_text_as_from_to_chars(std::bit_cast<double>(bits()));
        expect_text_as_from_to_chars(std::bit_cast<float>(static_cast<std::uint32_t>(bits())));
    }
}

}  // namespace
}  // namespace fragpu
