#include <clocale>
#include <locale>

#include <fragpu/fragpu.hpp>

#include "support/fails_with.hpp"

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

}  // namespace
}  // namespace fragpu
