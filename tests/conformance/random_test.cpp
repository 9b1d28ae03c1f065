// random_bits, random_uniform and random_normal, as kernels call them.
#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <random>
#include <set>

#include "compiler/kernel/library_text.hpp"
#include "philox.hpp"
#include "suite.hpp"

namespace fragpu {
namespace {

using Uints = std::vector<std::uint32_t>;

/// A static function of the library and all that it calls, as a kernel's own.
std::string pasted(const std::string& name) {
    std::string text = "uint high_product(uint a, uint b) { uint h, l; umulExtended(a, b, h, l); return h; }";
    std::set<std::string> seen = {"high_product"};
    const std::function<void(const std::string&)> add = [&](const std::string& wanted) {
        const auto found = compiler::library_text().functions.find(wanted);
        if (found == compiler::library_text().functions.end() || !seen.insert(wanted).second) return;
        const compiler::TokenSpan tokens = found->second.front();
        if (tokens[0] != "static") return;
        for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
            if (tokens[at + 1] == "(") add(tokens[at].text);
        }
        for (const compiler::Token& token : tokens) append(text, token.text, ' ');
    };
    add(name);
    return text;
}

Floats quantiles_of(const Uints& words) {
    static const std::string source =
        pasted("normal_quantile") + "float gpu(int i) { return normal_quantile(words(i)); }";
    return run("uint words[]", source, words.size(), {{"words", words}});
}

/// In order: the ends of every octave of the lower tail, and seeded words inside it.
Uints lower_words() {
    std::mt19937 random(1);
    Uints words = {0};
    for (std::uint32_t start = 1; start < 0x80000000U; start *= 2) {
        words.insert(words.end(), {start, 2 * start - 1});
        for (int sample = 0; sample < 2000; ++sample)
            words.push_back(start + static_cast<std::uint32_t>(random() % start));
    }
    std::ranges::sort(words);
    return words;
}

TEST(RandomNumbers, PhiloxGivesRandom123sKnownAnswers) {
    struct Vector {
        twin::PhiloxWords counter;
        twin::PhiloxKey key;
        twin::PhiloxWords answer;
    };
    const std::vector<Vector> vectors = {
        {{0, 0, 0, 0}, {0, 0}, {0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8}},
        {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD}},
        {{0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344},
         {0xA4093822, 0x299F31D0},
         {0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1}},
    };
    const GPUProgram program = gpu().program(
        "uint c[], uint k[]",
        pasted("philox") +
            "uint gpu(int i) { return philox(uvec4(c(0), c(1), c(2), c(3)), uvec2(k(0), k(1)))[i]; }");
    const auto list = [](const auto& words) { return Uints(words.begin(), words.end()); };
    for (const auto& [counter, key, answer] : vectors) {
        EXPECT_EQ(twin::philox(counter, key), answer);
        EXPECT_EQ(program.exec<std::uint32_t>(4, {{"c", list(counter)}, {"k", list(key)}}).read(),
                  list(answer));
    }
}

TEST(RandomNumbers, ConstantArgumentsGiveTheSameWords) {
    EXPECT_EQ(run<std::uint32_t>("", "uint gpu(int i) { return random_bits(0, 0, i); }", 4),
              (Uints{0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8}));
    EXPECT_EQ(run<std::uint32_t>("", "uint gpu(int i) { return random_bits(7, i, 5); }", 2),
              (Uints{twin::random_bits(7, 0, 5), twin::random_bits(7, 1, 5)}));
}

TEST(RandomNumbers, AllThreeComeFromTheTwinsWord) {
    constexpr std::size_t count = 10'001;
    std::mt19937 random(2);
    Uints inputs(4 * count);
    std::ranges::generate(inputs, [&] { return static_cast<std::uint32_t>(random()); });
    auto bits = gpu().zeros<std::uint32_t>(count);
    auto uniform = gpu().zeros<float>(count);
    auto normal = gpu().zeros<float>(count);
    const std::string source = R"(
        #define DRAW(f) f(uvec2(a(4 * i), a(4 * i + 1)), a(4 * i + 2), a(4 * i + 3))
        void gpu(int i, out uint bits, out float unit, out float normal) {
            bits = DRAW(random_bits), unit = DRAW(random_uniform), normal = DRAW(random_normal);
        })";
    gpu().program("uint a[]", source).exec_into({bits, uniform, normal}, {{"a", inputs}});

    Uints words;
    Floats fractions;
    for (std::size_t at = 0; at < inputs.size(); at += 4) {
        const std::uint64_t seed = inputs[at] | std::uint64_t{inputs[at + 1]} << 32;
        words.push_back(twin::random_bits(seed, inputs[at + 2], inputs[at + 3]));
        fractions.push_back(twin::random_uniform(seed, inputs[at + 2], inputs[at + 3]));
    }
    EXPECT_TRUE(same_bits(bits.read(), words));
    EXPECT_TRUE(same_bits(uniform.read(), fractions));
    EXPECT_TRUE(same_bits(normal.read(), quantiles_of(words)));
}

TEST(RandomNumbers, IntsCountAsTheirBitsInEveryMix) {
    // The three functions get their overloads from one macro. A vec4 result compiles each call only once.
    std::string source = "vec4 gpu(int i) { int right = 0;";
    for (const char* seed : {"-7", "uint(-7)", "uvec2(-7, 0)"}) {
        for (const char* rest : {"-2, -5", "-2, uint(-5)", "uint(-2), -5", "uint(-2), uint(-5)"})
            append(source, "right += int(random_bits(", seed, ", ", rest, ") == word);");
    }
    source += "return vec4(right); }";
    const std::uint32_t word = twin::random_bits(0U - 7, 0U - 2, 0U - 5);
    EXPECT_EQ(run<Vec4>("uint word", source, 1, {{"word", word}})[0][0], 12);
}

TEST(RandomNumbers, UniformIncludesZeroButNotOne) {
    const std::string source = pasted("unit_fraction") + "float gpu(int i) { return unit_fraction(a(i)); }";
    EXPECT_EQ(run("uint a[]", source, 4, {{"a", Uints{0, 255, 256, ~0U}}}),
              (Floats{0, 0, 0x1p-24F, 1 - 0x1p-24F}));
}

TEST(RandomNumbers, NormalIsTheQuantileInEveryOctaveOfBothTails) {
    Uints words = lower_words();
    Floats values = quantiles_of(words);
    for (std::size_t at = 0; at < words.size(); ++at) {
        ASSERT_NEAR(values[at], twin::normal_quantile(words[at]), twin::normal_tolerance) << words[at];
        ASSERT_LT(values[at], 0) << words[at];
        words[at] = ~words[at];
        values[at] = -values[at];
    }
    EXPECT_TRUE(same_bits(quantiles_of(words), values));
}

TEST(RandomNumbers, NormalHasTheSameBitsEverywhere) {
    std::uint64_t digest = 0;
    for (const float value : quantiles_of(lower_words()))
        digest = digest * 1'000'003 + std::bit_cast<std::uint32_t>(value);
    EXPECT_EQ(digest, 4678700228035051996U);

    const GPUProgram fast =
        gpu().program("", "float gpu(int i) { return random_normal(0, 0, i); }", {.math = Math::fast});
    EXPECT_EQ(fast.exec(4).read(), (Floats{-0x1.05f498p-2F, 0x1.2d76a2p+0F, 0x1.42a77p-1F, 0x1.11fbd4p-2F}));
}

/// The mean of a * b^power.
double mean_product(const Floats& a, const Floats& b, int power) {
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at) sum += double{a[at]} * std::pow(double{b[at]}, power);
    return sum / static_cast<double>(a.size());
}

TEST(RandomNumbers, StreamsHaveTheirMomentsAndAreUncorrelated) {
    constexpr std::size_t count = 1 << 17;
    const GPUProgram program = gpu().program("bool normal, uvec2 seed, int offset, int draw", R"(
        float gpu(int i) {
            return normal ? random_normal(seed, i + offset, draw)
                          : (random_uniform(seed, i + offset, draw) - 0.5) * sqrt(12.0);
        })");
    const auto stream = [&](bool normal, int low, int high, int offset, int draw) {
        return program
            .exec(count, {{"normal", normal}, {"seed", {low, high}}, {"offset", offset}, {"draw", draw}})
            .read();
    };
    const auto four_sigma = [](double variance) { return 4 * std::sqrt(variance / count); };
    for (const bool normal : {false, true}) {
        const Floats x = stream(normal, 7, 0, 0, 0);
        EXPECT_NEAR(mean_product(x, x, 0), 0, four_sigma(1));
        EXPECT_NEAR(mean_product(x, x, 1), 1, four_sigma(normal ? 2 : 0.8));
        EXPECT_NEAR(mean_product(x, x, 2), 0, four_sigma(normal ? 15 : 3.9));
        EXPECT_NEAR(mean_product(x, x, 3), normal ? 3 : 1.8, four_sigma(normal ? 96 : 5.8));
        for (const Floats& other :
             {stream(normal, 8, 0, 0, 0), stream(normal, 7, 1, 0, 0), stream(normal, 7, 0, 1, 0),
              stream(normal, 7, 0, 0, 1), stream(normal, 7, 0, 0, 4), stream(!normal, 7, 0, 0, 1)}) {
            EXPECT_NEAR(mean_product(x, other, 1), 0, four_sigma(1));
            EXPECT_NEAR(mean_product(x, other, 2), 0, four_sigma(3));
        }
    }
}

TEST(RandomNumbers, AKernelMayUseTheNamesItself) {
    const auto low_byte = static_cast<float>(twin::random_bits(7, 0, 0) & 255);
    EXPECT_EQ(run("", R"(
        float random_uniform(int seed, int index, int draw) { return float(random_bits(seed, index, draw) & 255u); }
        float gpu(int i) { return random_uniform(7, i, 0); })",
                  1),
              Floats{low_byte});
    EXPECT_EQ(run("float random_uniform[]",
                  "float gpu(int i) { return random_uniform(i) + float(random_bits(7, i, 0) & 255u); }", 1,
                  {{"random_uniform", Floats{0.5F}}}),
              Floats{low_byte + 0.5F});
}

TEST(RandomNumbers, MistakesAreShownInTheKernel) {
    EXPECT_ERROR(compile_failed,
                 ":2:", gpu().program("", "float gpu(int i) {\nreturn random_normal(0.5, i, 0); }"));
}

}  // namespace
}  // namespace fragpu
