// However elements share their loops and fetches, each gets the same result.
#include <bit>

#include "conformance/generated/batch.hpp"
#include "conformance/schedules/loop_nest.hpp"
#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu::schedules {
namespace {

GPU tuned(const char* tuning, const Options& options = {}) {
    const WithVariable variable("FRAGPU_TUNING", tuning);
    return GPU(options);
}

/// Small whole numbers, so that sums of products are exact.
Floats whole_numbers(std::size_t count, std::size_t seed) {
    Random random(seed);
    Floats values(count);
    for (float& value : values) value = static_cast<float>(random.between(-9, 9));
    return values;
}

constexpr const char* product_source = R"(
    float gpu(int row, int col) {
        float sum = 0.0;
        for (int k = 0; k < n; ++k) sum += a(row, k) * b(k, col);
        return sum;
    })";

/// A product and its right answer.
struct Product {
    Product(std::size_t m, std::size_t n, std::size_t p) : rows(m), inner(n), columns(p), right(m * p) {
        for (std::size_t at = 0; at < right.size(); ++at) {
            for (std::size_t k = 0; k < n; ++k) right[at] += a[at / p * n + k] * b[k * p + at % p];
        }
    }

    Args args(const GPU& on) const {
        return {{"a", on.alloc(a, {rows, inner})}, {"b", on.alloc(b, {inner, columns})}};
    }
    static GPUProgram program(const GPU& on) {
        return on.program("float a[m][n], float b[n][p]", product_source);
    }
    Floats run(const GPU& on) const { return program(on).exec({rows, columns}, args(on)).read(); }

    std::size_t rows, inner, columns;
    Floats a = whole_numbers(rows * inner, 1), b = whole_numbers(inner * columns, 2), right;
};

TEST(Schedules, RandomLoopNestsAgreeWithThePassesOff) {
    const GPU plain = tuned("off");
    const GPU eager = tuned("eager");
    for_each_seed(8, [&](Random& random) {
        const LoopNest nest(random);
        SCOPED_TRACE(nest.description());
        const std::vector<property::Numbers> expected = nest.run(plain);
        const std::vector<property::Numbers> found = nest.run(eager);
        for (std::size_t at = 0; at < expected.size(); ++at)
            EXPECT_TRUE(property::same_numbers(found[at], expected[at]));
    });
}

// One to a program, as a batch is too large to have schedules.
TEST(Schedules, GeneratedKernelsAgreeWithTheHostWithThePassesOnAndOff) {
    const GPU plain = tuned("off");
    const GPU eager = tuned("eager");
    for_each_seed(4, [&](Random& random) {
        const generated::Batch kernel(random.bits(), 1);
        for (const GPU& on : {plain, eager}) EXPECT_EQ(kernel.run(on).fault, "") << kernel.description();
    });
}

TEST(Schedules, ALongLoopIsRightWithAnyTurnsLeftOver) {
    const GPU eager = tuned("eager");
    for (const std::size_t inner : {128U, 132U, 135U}) {
        const Product product(4, inner, 8);
        EXPECT_EQ(product.run(eager), product.right) << inner;
    }
}

TEST(Schedules, AProductIsRightAtEvenAndOddSizes) {
    for (const Product& product :
         {Product(96, 20, 72), Product(67, 13, 131), Product(1500, 5, 3), Product(1, 7, 5001)})
        EXPECT_TRUE(product.run(gpu()) == product.right) << product.rows << " x " << product.columns;
}

TEST(Schedules, AClampedWindowIsRightAtEveryEdge) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("clamp float image[][], float weights[9]", R"(
        float gpu(int row, int col) {
            float sum = 0.0;
            for (int k = -4; k <= 4; ++k) sum += weights(k + 4) * image(row + k, col - k);
            for (int k = -4; k <= 4; ++k) sum += weights(k + 4) * image(row, col + k);
            return sum;
        })");
    const Floats weights = whole_numbers(9, 3);
    for (const int width : {1, 3, 7, 21}) {
        constexpr int height = 6;
        const Floats image = whole_numbers(height * static_cast<std::size_t>(width), 4);
        const auto at = [&](int row, int col) {
            const int flat = std::clamp(row, 0, height - 1) * width + std::clamp(col, 0, width - 1);
            return image[static_cast<std::size_t>(flat)];
        };
        Floats right;
        for (int i = 0; i < height * width; ++i) {
            float& sum = right.emplace_back();
            int k = -4;
            for (const float weight : weights) {
                sum += weight * (at(i / width + k, i % width - k) + at(i / width, i % width + k));
                ++k;
            }
        }
        EXPECT_EQ(
            program
                .exec({height, width}, {{"image", eager.alloc(image, {height, width})}, {"weights", weights}})
                .read(),
            right);
    }
}

TEST(Schedules, ElementsPastTheResultNeitherFailNorLoopForEver) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("float a[], int n", R"(
        float gpu(int i) {
            assert(i < n);
            float sum = 0.0;
            for (int k = i; k != n; ++k) sum += a(k);
            return sum;
        })");
    EXPECT_EQ(program.exec(5, {{"a", counting(5)}, {"n", 5}}).read(), (Floats{15, 14, 12, 9, 5}));
}

TEST(Schedules, AFaultNamesTheFirstElementThatHasOne) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("float a[]", R"(
        float gpu(int i) {
            float sum = 0.0;
            for (int k = 0; k < size_of(a); ++k) {
                sum += a(k) * i;
                assert(sum < 300.0);
            }
            return sum;
        })");
    EXPECT_ERROR(check_failed, "element 6", program.exec(9, {{"a", counting(10)}}).read());
}

TEST(Schedules, WithNoMemoryForTilesARunDoesWithout) {
    const Product product(32, 4, 32);
    const GPU plain = tuned("off");
    ASSERT_EQ(product.run(plain), product.right);
    const GPU roomy = tuned("eager");
    ASSERT_EQ(product.run(roomy), product.right);

    // With the last, the tiles may fit where the report beside them does not.
    for (const std::size_t limit :
         {plain.memory_in_use(), std::max(plain.memory_in_use(), roomy.memory_in_use() - 1)})
        EXPECT_EQ(product.run(tuned("eager", {.memory_limit = limit})), product.right) << limit;
}

TEST(Schedules, ARowLongerThanTheResultTakesNoMemoryForItsRest) {
    const GPU own = tuned("on");
    const GPUProgram program = own.program("float a[], int n", R"(
        float gpu(int i) {
            float sum = 0.0;
            for (int k = 0; k < size_of(a); ++k) sum += a(i / n + k) * a(i % n + k);
            return sum;
        })");
    EXPECT_EQ(program.exec(3, {{"a", counting(3)}, {"n", 100'001}}).read(), (Floats{14, 8, 3}));
    EXPECT_LT(own.memory_in_use(), 1000U);
}

TEST(Schedules, ACounterThatWrapsRoundStartsItsTableAgain) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("vec4 table[], int n", R"(
        float gpu(int i) {
            float sum = 0.0;
            for (int k = 0, phase = i << 30; k < n; ++k, phase += 1 << 30)
                sum += table((phase >> 30) + 2).x + 100.0 * table((phase >> 30) + 3).x;
            return sum;
        })");
    const std::vector<Vec4> table = {{1}, {2}, {3}, {4}, {5}};
    EXPECT_EQ(program.exec(6, {{"table", table}, {"n", 20}}).read(), Floats(6, 5 * 1410));
}

TEST(Schedules, OffsetsThatKeepChangingSoonStopCompiling) {
    const GPU own = tuned("on");
    const GPUProgram program =
        own.program("float a[], int p, int q, int r, int s, int t",
                    "float gpu(int i) { return a(i + p) + a(i + q) + a(i + r) + a(i + s) + a(i + t); }");
    const Spy<&gl::Functions::LinkProgram> links(own);
    for (unsigned bits = 0; bits < 32; ++bits) {
        const Args args = {{"a", counting(9)},  {"p", bits % 2},     {"q", bits / 2 % 2},
                           {"r", bits / 4 % 2}, {"s", bits / 8 % 2}, {"t", bits / 16}};
        EXPECT_EQ(program.exec(8, args).read()[0], static_cast<float>(5 + std::popcount(bits)));
    }
    EXPECT_LE(links.calls(), 9);
}

// One program meets arguments that keep its reads inside, and then those that take them one step outside.
TEST(Schedules, AReadJustOutsideItsArrayIsZero) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("float a[][], int first, int last", R"(
        float gpu(int i) {
            float sum = 0.0;
            for (int k = first; k <= last; ++k) sum += a(i, k);
            for (int k = last; k >= first; --k) sum += 100.0 * a(i, k);
            return sum;
        })");
    const GPUMemory<float> a = eager.alloc(counting(10), {2, 5});
    const auto sums = [&](std::size_t rows, int first, int last) {
        return program.exec(rows, {{"a", a}, {"first", first}, {"last", last}}).read();
    };
    EXPECT_EQ(sums(2, 0, 4), (Floats{1515, 4040}));
    EXPECT_EQ(sums(2, 0, 5), (Floats{1515, 4040}));
    EXPECT_EQ(sums(2, -1, 4), (Floats{1515, 4040}));
    EXPECT_EQ(sums(3, 0, 4), (Floats{1515, 4040, 0}));
}

TEST(Schedules, AnUnrolledLoopTakesEveryTurnOnce) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("uint a[], uint ends[]", R"(
        uint gpu(int i) {
            uint turns = 0u;
            for (uint k = ends(0); k < ends(1); ++k) turns += a(k & 1u);
            for (uint k = ends(1); k > ends(0); --k) turns += 100u * a(k & 1u);
            return turns;
        })");
    using Words = std::vector<std::uint32_t>;
    for (const std::uint32_t first : {0U, 0x7FFFFFFDU, UINT32_MAX - 9}) {
        for (std::uint32_t turns = 0; turns <= 9; ++turns) {
            const Args args = {{"a", Words{1, 1}}, {"ends", Words{first, first + turns}}};
            EXPECT_EQ(program.exec<std::uint32_t>(2, args).read(), Words(2, 101 * turns)) << first;
        }
    }
}

TEST(Schedules, AWarmRunInTilesCreatesNoGlObject) {
    const GPU own = tuned("on");
    const Product product(67, 20, 131);
    const Args args = product.args(own);
    const GPUProgram program = Product::program(own);
    auto result = program.exec({67, 131}, args);
    own.finish();
    const Spy<&gl::Functions::GenTextures> textures(own);
    const Spy<&gl::Functions::CreateShader> shaders(own);
    for (int run = 0; run < 5; ++run) program.exec_into(result, args);
    EXPECT_EQ(result.read(), product.right);
    EXPECT_EQ(textures.calls() + shaders.calls(), 0);
}

TEST(Schedules, ABoundThatKeepsChangingSoonStopsCompiling) {
    const GPU own = tuned("on");
    const GPUProgram program = own.program("float a[], int n", R"(
        float gpu(int i) {
            float sum = 0.0;
            for (int k = 0; k < n; ++k) sum += a(k);
            return sum;
        })");
    const auto sums_up_to = [&](int n) {
        EXPECT_EQ(program.exec(5000, {{"a", counting(20)}, {"n", n}}).read(),
                  Floats(5000, static_cast<float>(n * (n + 1)) / 2));
    };
    for (int n = 1; n <= 4; ++n) sums_up_to(n);
    const Spy<&gl::Functions::LinkProgram> links(own);
    for (int n = 1; n <= 20; ++n) sums_up_to(n);
    EXPECT_EQ(links.calls(), 0);
}

// A tile's turns pass llvmpipe's budget for a block of fragments, but one element's do not.
TEST(Schedules, ATileThatIsCutShortRunsAgainByElements) {
    const GPU eager = tuned("eager");
    const GPUProgram program = eager.program("vec4 a[], int n", R"(
        float gpu(int row, int col) {
            float sum = 0.0;
            for (int k = 0; k < n; ++k) sum += a(k % 2).x;
            return sum + col;
        })");
    const Floats found =
        program.exec({64, 17}, {{"a", std::vector<Vec4>{{1, 0, 0, 0}, {3, 0, 0, 0}}}, {"n", 40'000}}).read();
    for (std::size_t at = 0; at < found.size(); ++at)
        ASSERT_EQ(found[at], static_cast<float>(80'000 + at % 17));
}

TEST(Schedules, AnUnknownTuningIsRefused) { EXPECT_ERROR(bad_argument, "on, off, eager", tuned("fast")); }

}  // namespace
}  // namespace fragpu::schedules
