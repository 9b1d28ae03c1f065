// The operators of f64 against the host's doubles, bit for bit. FRAGPU_TEST_EFFORT multiplies the pairs.
#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

#include "conformance/f64_pairs.hpp"
#include "conformance/sampling.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Made once for each seed, as that takes longer than a test.
const DoublePairs& double_pairs(std::uint32_t seed) {
    static std::optional<std::pair<std::uint32_t, DoublePairs>> last;
    if (!last || last->first != seed) last.emplace(seed, DoublePairs(1'000'000, seed));
    return last->second;
}

/// Any NaN is as good as another.
template <class T>
bool is_same_number(T found, T right) {
    if constexpr (std::is_floating_point_v<T>) {
        return found == right ? std::signbit(found) == std::signbit(right)
                              : std::isnan(found) && std::isnan(right);
    }
    return found == right;
}

/// `value` is GLSL of the given type, in terms of the f64s a and b.
template <class Host>
void expect_as_on_host(std::string_view type, std::string_view value, Host host) {
    using T = decltype(host(0.0, 0.0));
    const GPUProgram program = gpu().program(
        "f64 as[], f64 bs[]", concat(type, " gpu(int i) { f64 a = as(i), b = bs(i); return ", value, "; }"));
    for_each_seed(1, [&](Random& random) {
        const DoublePairs& pairs = double_pairs(random.bits());
        const std::vector<T> found =
            program.exec<T>(pairs.a.size(), {{"as", pairs.a}, {"bs", pairs.b}}).read();
        ASSERT_GT(found.size(), 1'000'000U);
        const double* a = pairs.a.data();
        const double* b = pairs.b.data();
        for (const T *each = found.data(), *end = each + found.size(); each != end; ++each, ++a, ++b) {
            if (is_same_number(*each, host(*a, *b))) continue;
            std::ostringstream text;
            text << std::hexfloat << *each << ", not " << host(*a, *b) << ", for " << *a << " and " << *b;
            FAIL() << value << " gives " << text.str();
        }
    });
}

template <class Integer>
Integer saturated(double value) {
    constexpr double least = std::numeric_limits<Integer>::min();
    constexpr double most = std::numeric_limits<Integer>::max();
    return std::isnan(value) ? 0 : static_cast<Integer>(std::clamp(value, least, most));
}

TEST(F64Arithmetic, Adds) {
    expect_as_on_host("f64", "a + b", [](double a, double b) { return a + b; });
}

TEST(F64Arithmetic, Subtracts) {
    expect_as_on_host("f64", "a - b", [](double a, double b) { return a - b; });
}

TEST(F64Arithmetic, Multiplies) {
    expect_as_on_host("f64", "a * b", [](double a, double b) { return a * b; });
}

TEST(F64Arithmetic, Divides) {
    expect_as_on_host("f64", "a / b", [](double a, double b) { return a / b; });
}

TEST(F64Arithmetic, TakesSquareRoots) {
    // Half of the numbers are negative. A few of those are enough.
    expect_as_on_host("f64", "sqrt(isinf(b) ? a : abs(a))",
                      [](double a, double b) { return std::sqrt(std::isinf(b) ? a : std::abs(a)); });
}

TEST(F64Arithmetic, Negates) {
    expect_as_on_host("f64", "-a", [](double a, double) { return -a; });
}

TEST(F64Arithmetic, RoundsToWholeNumbers) {
    expect_as_on_host("f64", "floor(a)", [](double a, double) { return std::floor(a); });
    expect_as_on_host("f64", "trunc(a)", [](double a, double) { return std::trunc(a); });
}

TEST(F64Arithmetic, ComparesAndClassifies) {
    expect_as_on_host("int",
                      "int(a == b) + 2 * int(a != b) + 4 * int(a < b) + 8 * int(a <= b) + "
                      "16 * int(a > b) + 32 * int(a >= b) + 64 * int(isnan(a)) + "
                      "128 * int(isinf(a))",
                      [](double a, double b) {
                          return int{a == b} + 2 * int{a != b} + 4 * int{a < b} + 8 * int{a <= b} +
                                 16 * int{a > b} + 32 * int{a >= b} + 64 * int{std::isnan(a)} +
                                 128 * int{std::isinf(a)};
                      });
}

TEST(F64Arithmetic, RoundsToFloat) {
    expect_as_on_host("float", "float(a)", [](double a, double) { return static_cast<float>(a); });
}

TEST(F64Arithmetic, TruncatesAndSaturatesToIntegers) {
    expect_as_on_host("int", "int(a)", [](double a, double) { return saturated<std::int32_t>(a); });
    expect_as_on_host("uint", "uint(a)", [](double a, double) { return saturated<std::uint32_t>(a); });
}

TEST(F64Arithmetic, ConvertsExactlyFromFloatsAndIntegers) {
    std::vector<std::uint32_t> words = {0,          0x80000000, 0x7F800000, 0xFF800000,
                                        0x7F800001, 0x007FFFFF, 0x7FFFFFFF};
    for (std::uint32_t at = 0; at < 1'000'000; ++at) {
        const std::uint32_t word = at * 0x9E3779B9U >> (at % 3 == 0 ? at % 32 : 0);  // A third are small.
        words.push_back(at % 5 == 0 ? ~word : word);
    }
    std::array results = {gpu().zeros<double>(words.size()), gpu().zeros<double>(words.size()),
                          gpu().zeros<double>(words.size())};
    gpu()
        .program("uint w[]", R"(
        void gpu(int i, out f64 of_float, out f64 of_int, out f64 of_uint) {
            of_float = f64(uintBitsToFloat(w(i)));
            of_int = f64(int(w(i)));
            of_uint = f64(w(i));
        })")
        .exec_into({results[0], results[1], results[2]}, {{"w", words}});
    const std::vector<double> of_float = results[0].read();
    const std::vector<double> of_int = results[1].read();
    const std::vector<double> of_uint = results[2].read();
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::uint32_t word = words[at];
        if (!is_same_number<double>(of_float[at], std::bit_cast<float>(word)) ||
            !is_same_number<double>(of_int[at], static_cast<std::int32_t>(word)) ||
            !is_same_number<double>(of_uint[at], word)) {
            FAIL() << "for the bits " << word << ": " << of_float[at] << ", " << of_int[at] << ", "
                   << of_uint[at];
        }
    }
}

}  // namespace
}  // namespace fragpu
