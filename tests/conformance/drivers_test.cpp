// Work that one driver or another has got wrong. A run that samples the suite takes all of these.
#include <cmath>

#include "conformance/sampling.hpp"
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

TEST(Drivers, ThisIsTheOneThatTheSuiteAskedFor) {
    const DeviceInfo info = gpu().info();
    EXPECT_TRUE(info.name.starts_with(environment("FRAGPU_TEST_DRIVER").value_or(""))) << info.name;
    const std::string version = environment("MESA_GLSL_VERSION_OVERRIDE").value_or(concat(info.glsl_version));
    EXPECT_EQ(concat(info.glsl_version), version);
}

TEST(Drivers, ARunSeesItsOwnUniformsAndNotAnEarlierRuns) {
    for (const std::size_t rows : {2U, 2U, 5U, 5U, 9U, 2U, 9U}) {
        EXPECT_EQ(sum(full(gpu(), {rows, 4}, 1.0F), 0).read(), Floats(4, static_cast<float>(rows)));
    }
    const auto counter = [](std::string_view step) {
        return gpu().program("int n", concat("int gpu(int i) { int count = 0; if (n > 3) count = ", step,
                                             "; return count + n; }"));
    };
    const GPUProgram tens = counter("10"), hundreds = counter("100");
    for (const int n : {2, 2, 5, 5, 2}) {
        EXPECT_EQ(tens.exec<std::int32_t>(1, {{"n", n}}).read(), Ints{n > 3 ? n + 10 : n});
        EXPECT_EQ(hundreds.exec<std::int32_t>(1, {{"n", n}}).read(), Ints{n > 3 ? n + 100 : n});
    }
}

TEST(Drivers, AGlobalSeesTheParameters) {
    // Only from GLSL 4.20 on can a global start from anything but a constant.
    const char* const source = gpu().info().glsl_version >= 420
                                   ? "float k = a * 2.0; float gpu(int i) { return k; }"
                                   : "float k; float gpu(int i) { k = a * 2.0; return k; }";
    EXPECT_EQ(run("float a", source, 2, {{"a", 5}}), Floats(2, 10));
}

TEST(Drivers, ALoopToAUniformBoundIsRightOrAnError) {
    const GPU own;
    const GPUProgram program = own.program("int turns", R"(int gpu(int i) {
        int count = 0;
        for (uint noise = uint(i) + 1u; count < turns && noise != 0u; ++count) noise = noise * 5u ^ noise >> 7 | 1u;
        return count; })");
    EXPECT_EQ(program.exec<std::int32_t>(1, {{"turns", 60'000}}).read(), Ints{60'000});
    const auto longer = program.exec<std::int32_t>(1, {{"turns", 66'000}});
    if (has_workaround("loop_budget")) {
        EXPECT_ERROR(limit_exceeded, "65535", longer.read());
    } else {
        EXPECT_EQ(longer.read(), Ints{66'000});
    }
}

TEST(Drivers, AMatrixOfDoublesTakesComputedIndices) {
    EXPECT_EQ(run("dmat4 u", "float gpu(int i) { dmat4 m = u * 2.0lf; return float(m[i / 4][i % 4]) / 2.0; }",
                  16, {{"u", counting(16)}}),
              counting(16));
}

TEST(Drivers, EveryPointOfAScatterIsDrawnInOrder) {
    for (const std::size_t size : {1023U, 1025U, 4097U, 140'001U}) {
        const auto index = iota(gpu(), size);
        const std::size_t slots = std::min<std::size_t>(size, 4097);
        Ints last(slots);
        for (std::size_t at = 0; at < size; ++at) last[at % slots] = static_cast<std::int32_t>(at + 1);
        EXPECT_TRUE(same_bits(scatter(index + 1, index % static_cast<int>(slots), slots).read(), last));
    }
}

TEST(Drivers, ImageStoresWaitForEarlierUsesOfTheirTexture) {
    if (!has_compute()) {
        EXPECT_EQ(gpu().info().engine, Engine::fragment);
        return;
    }
    const WithVariable reads_at_once("FRAGPU_WORKAROUNDS", "-deferred_reads");
    const GPU own({.engine = Engine::compute});
    const GPUProgram sevens = own.program("", "float gpu(int i) { return 7.0; }");
    auto x = sevens.exec(5);

    bool is_ordered = true;
    using Barrier = Spy<&gl::Functions::MemoryBarrier>;
    using Dispatch = Spy<&gl::Functions::DispatchCompute>;
    const Barrier barrier(own, [&](GLbitfield bits) {
        if ((bits & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT) != 0) is_ordered = true;
        Barrier::real(bits);
    });
    const Dispatch dispatch(own, [&](auto... groups) {
        EXPECT_TRUE(std::exchange(is_ordered, false));
        Dispatch::real(groups...);
    });
    const auto then_run = [&] {
        is_ordered = false;
        sevens.exec_into(x);
    };
    x.write(counting(5));
    then_run();
    const Readback<float> read = x.read_async();
    then_run();
    const GPUMemory<float> copy = x.clone();  // A dispatch too.
    sevens.exec_into(x);
    x = own.zeros<float>(5);
    then_run();
    EXPECT_EQ(dispatch.calls(), 5);
    EXPECT_EQ(read.get(), Floats(5, 7));
    EXPECT_EQ(copy.read(), x.read());
}

TEST(Drivers, TheOppositeOfAComparisonHoldsOfANaN) {
    const char* source = R"(
        int gpu(int i) {
            int found = int(!(a(i) > 1.0));
            if (a(i) <= 1.0) {
            } else {
                found += 10;
            }
            for (int k = 0; k < n; ++k) {
                if (!(a(i) + k < 3.0)) break;
                found += 100;
            }
            return found;
        })";
    EXPECT_EQ(run<std::int32_t>("float a[], int n", source, 3, {{"a", Floats{0, 2, NAN}}, {"n", 5}}),
              (Ints{301, 110, 11}));
}

TEST(Drivers, AnEqualityComparesEveryBit) {
    const char* source = R"(
        float gpu(int i) {
            float found = 1.0;
            if (a(i) != b(i)) {
            } else {
                found = i % 3 == 1 ? 2.0 : found + a(i);
            }
            return found;
        })";
    const Args args = {{"a", Floats{1e9F, 1.0001F, 1e-9F, 3, 1e9F}}, {"b", Floats{7e4F, 1, 0, 3, 1e9F}}};
    for (const Math math : {Math::accurate, Math::fast}) {
        EXPECT_EQ(gpu().program("float a[], float b[]", source, {.math = math}).exec(5, args).read(),
                  (Floats{1, 1, 1, 4, 2}));
    }
}

TEST(Drivers, ANegatedIntegerBecomesADouble) {
    EXPECT_EQ(run<double>("int a[]",
                          "double gpu(int i) { return double(-a(i)) + 10 * double(uint(a(i) > 1)) + 100 * "
                          "double(0u - uint(a(i)) & 1u); }",
                          2, {{"a", Ints{1, 2}}}),
              (std::vector<double>{99, 8}));
}

TEST(Drivers, AMaskFlipsANegatedInteger) {
    EXPECT_EQ(run<std::int32_t>("int a[], int b[]", "int gpu(int i) { return -a(i) ^ (b(i) < 0 ? -1 : 0); }",
                                3, {{"a", Ints{1, 7, 7}}, {"b", Ints{-1, -1, 1}}}),
              (Ints{0, 6, -7}));
}

TEST(Drivers, AMaskIsNotBelowZero) {
    const char* source = R"(
        int gpu(int i) {
            uint mask = a(i) < 0 ? ~0u : 0u, zero = uint(i) ^ uint(i);
            return mask < zero ? 1 : 2;
        })";
    EXPECT_EQ(run<std::int32_t>("int a[]", source, 2, {{"a", Ints{-1, 1}}}), (Ints{2, 2}));
}

TEST(Drivers, ALocalArrayKeepsItsDoubles) {
    const char* source = R"(
        double gpu(int i) {
            double all[3] = {1.0, 0.1, 3.5};
            all[i] /= 2.0;
            return all[1];
        })";
    EXPECT_EQ(run<double>("", source, 3), (std::vector<double>{0.1, 0.05, 0.1}));
}

TEST(Drivers, JoinedComparisonsKeepANaN) {
    const char* source = R"(
        int gpu(int i) {
            int found = int(a(i) < 1.0 && b(i) < 1.0) + 10 * int(!(a(i) >= 0.0) || !(b(i) >= 0.0));
            if (a(i) > -1.0) {
                if (b(i) > -1.0) found += 100;
            }
            return found;
        })";
    EXPECT_EQ(run<std::int32_t>("float a[], float b[]", source, 4,
                                {{"a", Floats{0, NAN, 0, 2}}, {"b", Floats{0, 0, NAN, 0}}}),
              (Ints{101, 10, 10, 100}));
}

TEST(Drivers, AZeroThatTheDriverWorksOutTimesAnInfinityIsANaN) {
    for (const char* zero :
         {"float(k(i) ^ k(i))", "intBitsToFloat(k(i) & ~k(i))", "((k(i) & ~k(i)) != 0 ? a(i + 1) : 0.0)"}) {
        const std::string source = concat("int gpu(int i) { return int(isnan(a(i) * ", zero, ")); }");
        EXPECT_EQ(run<std::int32_t>("float a[], int k[]", source, 2,
                                    {{"a", Floats{INFINITY, 2}}, {"k", Ints{5, 6}}}),
                  (Ints{1, 0}))
            << zero;
    }
}

TEST(Drivers, AChosenZeroIsPositive) {
    EXPECT_TRUE(same_bits(
        run("int a[]", "float gpu(int i) { return a(i) > 0 ? -1.0 : 0.0; }", 2, {{"a", Ints{1, 0}}}),
        Floats{-1, 0}));
}

TEST(Drivers, ASumWithZeroIsNeverANegativeZero) {
    const Floats zeros{-0.0f, 0.0f};
    for (const char* source :
         {"float gpu(int i) { return a(i) + 0.0; }", "float gpu(int i) { return 0.0 - a(i); }"})
        EXPECT_TRUE(same_bits(run("float a[]", source, 2, {{"a", zeros}}), Floats{0, 0})) << source;
}

// The masks show that both fit 31 bits, as indices do.
TEST(Drivers, QuotientsOfIndicesAreExact) {
    Random random(1);
    Ints dividends;
    Ints divisors;
    Ints right;
    while (dividends.size() < 100'000) {
        const int divisor = std::max(static_cast<int>(random.bits() >> random.between(1, 31)), 1);
        const int any =
            random.one_in(4) ? INT32_MAX : static_cast<int>(random.bits() >> random.between(1, 12));
        for (const int dividend : {any, any / divisor * divisor, std::max(any / divisor * divisor - 1, 0)}) {
            dividends.push_back(dividend);
            divisors.push_back(divisor);
            right.push_back((dividend / divisor) ^ (dividend % divisor / 2));
        }
    }
    const char* source = R"(
        int gpu(int i) {
            int dividend = a(i) & INT_MAX, divisor = b(i) & INT_MAX;
            return (dividend / divisor) ^ (dividend % divisor / 2);
        })";
    EXPECT_TRUE(run<std::int32_t>("int a[], int b[]", source, right.size(),
                                  {{"a", dividends}, {"b", divisors}}) == right);
}

TEST(Drivers, ManyFencedSumsKeepTheirTerms) {
    constexpr int height = 6;
    constexpr int width = 23;
    const WithVariable variable("FRAGPU_TUNING", "eager");
    const GPU eager;
    const GPUProgram program = eager.program("float image[][], float weights[9]", R"(
        float gpu(int row, int col) {
            float sum = 0.0;
            for (int k = -3; k <= 3; ++k) sum += weights(k + 4) * image(row + k, col + k);
            for (int k = -3; k <= 3; ++k) sum += weights(k + 4) * image(row + k, col + k);
            return sum;
        })");
    const Floats image = counting(std::size_t{height} * width);
    const Floats weights = counting(9);
    Floats right;
    for (int i = 0; i < height * width; ++i) {
        float& sum = right.emplace_back();
        for (int k = -3; k <= 3; ++k) {
            const int row = i / width + k;
            const int col = i % width + k;
            const bool is_inside = row >= 0 && row < height && col >= 0 && col < width;
            if (is_inside) sum += static_cast<float>(2 * (k + 5) * (row * width + col + 1));
        }
    }
    const Args args = {{"image", eager.alloc(image, {height, width})}, {"weights", weights}};
    EXPECT_EQ(program.exec({height, width}, args).read(), right);
}

TEST(Drivers, ASumIsRoundedBeforeItIsMultiplied) {
    EXPECT_EQ(run("float a[], float b", "float gpu(int i) { return (a(i) + 1.0) * b; }", 1,
                  {{"a", Floats{-2}}, {"b", INFINITY}}),
              Floats{-INFINITY});
}

}  // namespace
}  // namespace fragpu
