#include "conformance/suite.hpp"

namespace fragpu {
namespace {

TEST(InPlace, ReadsSeeTheArrayAsItWas) {
    const GPUProgram reverse =
        gpu().program("float a[]", "float gpu(int i) { return a(size_of(a) - 1 - i); }");
    for (const std::size_t size : {9U, 100001U}) {
        const Floats values = counting(size);
        auto array = gpu().alloc(values);
        reverse.exec_into(array, {{"a", array}});
        EXPECT_TRUE(same_bits(array.read(), {values.rbegin(), values.rend()}));
    }
}

TEST(Results, OfMixedTypesAllSeeTheOldValues) {
    const GPUProgram program = gpu().program("float f[], vec2 p[], int n[]", R"(
        void gpu(int i, out float new_f, out vec2 new_p, out int new_n, out bool odd, out vec4 colour) {
            new_f = p(i).y + float(n(i));
            new_p = vec2(f(i), f(i + 1));
            new_n = int(f(i));
            odd = n(i) % 2 == 1;
            colour = vec4(f(i) / 255.0);
        })");
    auto f = gpu().alloc({1.0F, 2.0F, 3.0F});
    auto p = gpu().alloc(std::vector<Vec2>{{0, 10}, {0, 20}, {0, 30}});
    auto n = gpu().alloc({100, 201, 300});
    auto odd = gpu().zeros<std::uint8_t>(3);
    auto colour = gpu().zeros<Rgba8>(3);
    program.exec_into({f, p, n, odd, colour}, {{"f", f}, {"p", p}, {"n", n}});
    EXPECT_EQ(f.read(), (Floats{110, 221, 330}));
    EXPECT_EQ(p.read(), (std::vector<Vec2>{{1, 2}, {2, 3}, {3, 0}}));
    EXPECT_EQ(n.read(), (Ints{1, 2, 3}));
    EXPECT_EQ(odd.read(), (std::vector<std::uint8_t>{0, 1, 0}));
    EXPECT_EQ(colour.read().at(2), (Rgba8{3, 3, 3, 3}));
}

TEST(Results, StartAtZero) {
    auto kept = gpu().alloc(Floats(5, 9));
    auto sum = gpu().alloc(Floats(5, 9));
    auto large = gpu().alloc(Bytes(5, 9));
    auto wide = gpu().alloc(std::vector<double>(5, 9));
    gpu()
        .program("float x[]", R"(
        void gpu(int i, out float kept, out float sum, out bool large, out f64 wide) {
            sum += x(i);
            if (x(i) < 3.5) return;
            kept = -x(i); large = true; wide = to_f64(1);
        })")
        .exec_into({kept, sum, large, wide}, {{"x", counting(5)}});
    EXPECT_EQ(kept.read(), (Floats{0, 0, 0, -4, -5}));
    EXPECT_EQ(sum.read(), counting(5));
    EXPECT_EQ(large.read(), (Bytes{0, 0, 0, 1, 1}));
    EXPECT_EQ(wide.read(), (std::vector<double>{0, 0, 0, 1, 1}));
}

TEST(Results, AreZeroAtTheEndOfAFunction) {
    EXPECT_EQ(run("float x[]", R"(
        float above(float v) { if (v > 2.5) return v; }
        float gpu(int i) { if (x(i) < 4.5) return above(x(i)); })",
                  5, {{"x", counting(5)}}),
              (Floats{0, 0, 3, 4, 0}));
    EXPECT_EQ(run<double>("", "f64 gpu(int i) { if (i == 1) { return to_f64(7); } }", 3),
              (std::vector<double>{0, 7, 0}));
}

TEST(Results, MayOutnumberTheDrawBuffers) {
    constexpr std::size_t count = 19;
    constexpr std::size_t size = 17001;
    std::string outs;
    std::string body;
    std::vector<GPUMemory<float>> arrays;
    for (std::size_t at = 0; at < count; ++at) {
        append(outs, ", out float r", at);
        append(body, 'r', at, " = float(i + ", at, ");");
        arrays.push_back(gpu().zeros<float>(size));
    }
    const GPUProgram program = gpu().program("", concat("void gpu(int i", outs, ") {", body, '}'));
    program.exec_into(arrays);
    for (std::size_t at = 0; at < count; ++at)
        EXPECT_TRUE(same_bits(arrays[at].read(), counting(size, static_cast<float>(at))));

    const std::vector<Output> backwards(arrays.rbegin(), arrays.rend());
    program.exec_into(backwards);
    EXPECT_TRUE(same_bits(arrays.back().read(), counting(size, 0.0F)));
}

TEST(Results, MistakesChangeNoneOfThem) {
    const GPUProgram program =
        gpu().program("", "void gpu(int i, out float re, out float im) { re = 1.0; im = 2.0; }");
    auto re = gpu().zeros<float>(3);
    auto longer = gpu().zeros<float>(4);
    auto ints = gpu().zeros<std::int32_t>(3);
    EXPECT_ERROR(bad_argument, "2 results, but the call has 1 array", program.exec(3));
    EXPECT_ERROR(bad_argument, "2 results, but the call has 0 arrays",
                 program.exec_into(std::vector<Output>()));
    EXPECT_ERROR(bad_argument, "result 'im' is already", program.exec_into({re, re}));
    EXPECT_ERROR(shape_mismatch, "result 'im' has shape {4}", program.exec_into({re, longer}));
    EXPECT_ERROR(type_mismatch, "result 'im' has type float", program.exec_into({re, ints}));
    EXPECT_EQ(re.read(), Floats(3, 0));
    EXPECT_ERROR(type_mismatch, "not of float (uint8 or uint16 takes it too);",
                 run("", "uint gpu(int i) { return 1u; }", 1));
}

}  // namespace
}  // namespace fragpu
