// Small integers, halves, 64-bit integers and complex numbers: in storage, in expressions and in kernels.
#include <complex>

#include "conformance/language/cases.hpp"

namespace fragpu::arrays {
namespace {

using language::As;
using language::expect_cases;
using language::is_refused;
using Complex = std::complex<float>;
using Longs = std::vector<std::int64_t>;

template <class T>
void expect_round_trip(const char* type, const char* value_type) {
    std::vector<T> values(1031);
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = T(static_cast<detail::Part<T>>(100 - static_cast<int>(at % 201)));
    GPUMemory<T> array = gpu().alloc(values);
    values[5] = values[1030];
    array.write({values[5]}, 5);
    EXPECT_EQ(array.clone().read_async().get(), values) << type;
    const std::string source = concat(value_type, " gpu(int i) { return a(size_of(a) - 1 - i); }");
    EXPECT_EQ(run<T>(concat(type, " a[]"), source, values.size(), {{"a", array}}),
              std::vector(values.rbegin(), values.rend()))
        << type;
}

TEST(NewElements, AreStoredAndReadByKernels) {
    expect_round_trip<std::int8_t>("int8", "int");
    expect_round_trip<std::int16_t>("int16_t", "int");
    expect_round_trip<std::uint16_t>("uint16", "uint");
    expect_round_trip<Half>("half", "float");
    expect_round_trip<std::int64_t>("int64", "int64_t");
    expect_round_trip<std::uint64_t>("uint64", "uint64");
    expect_round_trip<Complex>("complex", "complex");
    expect_round_trip<std::complex<double>>("dcomplex", "dcomplex");
}

TEST(NewElements, AHalfIsTheNearest) {
    EXPECT_EQ(Half(1).bits, 0x3C00);
    EXPECT_EQ(Half(2049), 2048.0F);
    EXPECT_EQ(Half(2049.0001), 2050.0F);
    EXPECT_EQ(Half(65519).bits, 0x7BFF);
    EXPECT_EQ(Half(-65520).bits, 0xFC00);
    EXPECT_EQ(Half(0x1.8p-24).bits, 2);
    EXPECT_EQ(Half(-0.0).bits, 0x8000);
    EXPECT_TRUE(std::isnan(static_cast<float>(Half(language::not_a_number))));
}

TEST(NewElements, SmallTypesComputeAsLargeOnesAndTakeTheResultBack) {
    GPUMemory<std::int16_t> samples = gpu().alloc<std::int16_t>({30'000, -5});
    EXPECT_EQ((samples + samples).read(), (Ints{60'000, -10}));
    EXPECT_EQ((samples * 0.5F).read(), (Floats{15'000, -2.5F}));
    samples += samples;
    EXPECT_EQ(samples.read(), (std::vector<std::int16_t>{-5536, -10}));
    const GPUMemory<Half> thirds = full<Half>(gpu(), 1, 1) / 3;
    EXPECT_EQ(thirds.read()[0].bits, Half(1.0 / 3).bits);
    EXPECT_ERROR(type_mismatch, "128", max(gpu().zeros<std::int8_t>(1), 128));
}

TEST(NewElements, HostNumbersKeepAll64Bits) {
    constexpr std::int64_t odd = (std::int64_t{1} << 62U) + 1;
    const auto x = gpu().alloc<std::int64_t>({odd, -1});
    EXPECT_EQ((x - odd).read(), (Longs{0, -odd - 1}));
    EXPECT_EQ(sum(x), odd - 1);
    EXPECT_EQ(run<std::int64_t>("int64 n, const uint64 m", "int64 gpu(int i) { return n + int64(m) + i; }", 2,
                                {{"n", -odd}, {"m", UINT64_MAX}}),
              (Longs{-odd - 1, -odd}));
    EXPECT_ERROR(type_mismatch, "does not fit", x + UINT64_MAX);
    EXPECT_ERROR(type_mismatch, "is -1",
                 run<std::uint64_t>("uint64 n", "uint64 gpu(int i) { return n; }", 1, {{"n", -1}}));
}

TEST(NewElements, ComplexNumbersMixWithReals) {
    const auto x = gpu().alloc({1.0F, 2.0F});
    const GPUMemory<Complex> z = x * Complex(0, 1) + 3;
    EXPECT_EQ((conj(z) * x).read(), (std::vector<Complex>{{3, -1}, {6, -4}}));
    EXPECT_EQ(dot(z, z), Complex(13, 18));
    EXPECT_EQ(run<Complex>("complex z[], complex c, complex d",
                           "complex gpu(int i) { return z(i) * z(i) + c + d; }", 1,
                           {{"z", z}, {"c", Complex(0, 1)}, {"d", 2}})[0],
              Complex(10, 7));
}

TEST(NewElements, KernelsHave64BitIntegers) {
    expect_cases(As::integer, {{"int(int64(H(100000)) * H(100000) / 1000000)", 10'000},
                               {"int((1L << H(40)) >> 38)", 4},
                               {"int(-5000000000 % int64(H(7)))", -2},
                               {"int64(H(-1)) < 0u", 1},
                               {"int64(H(-1)) < 0ul", 0},
                               {"int64 n = H(-1); ++n; n -= 2; return int(n.high);", -1},
                               {"uint64 a[2]; a[H(1)] = 0xFFFFFFFFFFFFFFFFul; return int(a[1] == ~a[0]);", 1},
                               {"int(max(int64(H(3)), 5) + abs(-2L))", 7},
                               {"int(float(int64(H(3e10))) / 1e10)", 3},
                               {"bool(1L << H(32))", 1},
                               {"int int64 = H(2), complex = 3; return int64 * complex;", 6}});
}

TEST(NewElements, KernelsHaveComplexNumbers) {
    expect_cases(
        As::single,
        {{"complex z = complex(H(3.0), 4.0); return abs(z) + imag(z / z) + real(2.0 * conj(z));", 11, 2},
         {"complex z = H(-4.0); return sqrt(z).im;", 2, 2},
         {"arg(-complex(0.0, H(1.0)))", -1.5707963267948966, 2},
         {"real(pow(complex(0.0, H(2.0)), 2))", -4, 4},
         {"real(complex(H(1e30), 1e30) / complex(1e30, H(1e30)))", 1, 2},
         {"float(real(complex(H(1.0), 1.0) * 0.5lf))", 0.5}});
}

TEST(NewElements, ArePrinted) {
    std::string printed;
    const ProgramOptions options{.print = [&](std::string_view text) { printed += text; }};
    const char* source =
        R"(int gpu(int i) { printf("%d %lx [%g]", -5000000000L - i, 1ul << 63, complex(1, 2)); return 0; })";
    EXPECT_EQ(gpu().program("", source, options).exec<int>(1).read(), Ints{0});
    EXPECT_EQ(printed, "-5000000000 8000000000000000 [1, 2]");
}

TEST(NewElements, MistakesInKernelsNameTheTypes) {
    const auto refuses = [](const char* statement, const char* text) {
        return is_refused("complex z, int64 n, float a[]",
                          concat("float gpu(int i) { ", statement, "; return 0.0; }"), {text});
    };
    EXPECT_TRUE(refuses("float x = z", "this is a complex; use real(), imag() or abs()"));
    EXPECT_TRUE(refuses("z < z", "'<' cannot take complex and complex"));
    EXPECT_TRUE(refuses("int k = n", "this is an int64; convert it with int(...)"));
    EXPECT_TRUE(refuses("n % 2.0", "'%' cannot take int64 and float"));
    EXPECT_TRUE(refuses("n + vec2(1)", "'+' cannot take int64 and vec2"));
    EXPECT_TRUE(refuses("n + 9007199254740993", "needs the suffix L"));
    EXPECT_TRUE(refuses("floor(z)", "'floor' cannot take (complex)"));
}

}  // namespace
}  // namespace fragpu::arrays
