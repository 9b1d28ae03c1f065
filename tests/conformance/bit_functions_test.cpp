// GLSL's integer functions and the packing of bytes, against the host's arithmetic and loops over bits.
#include <bit>
#include <cmath>
#include <limits>

#include "sampling.hpp"
#include "suite.hpp"

namespace fragpu {
namespace {

using Word = std::uint32_t;
using FourWords = std::array<Word, 4>;

struct WordCase {
    Word a, b;
    int offset, count;
};

std::vector<WordCase> word_cases() {
    Random random(1);
    const auto word = [&] {
        const Word small = random.bits() >> random.below(32);
        return random.pick({0U, 1U, ~0U, 0x80000000U, 0x7FFFFFFFU, random.bits(), small, ~small, small << 9});
    };
    Ints places = counting<std::int32_t>(37, -2);
    places.insert(places.end(), {64, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
    std::vector<WordCase> cases;
    for (std::size_t round = 0; round < 4 * effort(); ++round) {
        for (const int offset : places) {
            for (const int count : places) cases.push_back({word(), word(), offset, count});
        }
    }
    return cases;
}

/// `statements` set `uvec4 r` from the uints a and b, the same bits as the ints m and n, `offset` and
/// `count`.
template <class Reference>
void expect_words(std::string_view statements, const Reference& reference) {
    const std::vector<WordCase> cases = word_cases();
    std::vector<Word> inputs;
    for (const auto& [a, b, offset, count] : cases)
        inputs.insert(inputs.end(), {a, b, static_cast<Word>(offset), static_cast<Word>(count)});
    const auto found =
        run<Word>("uint v[]",
                  concat("uint gpu(int i) { int at = i & ~3; uint a = v(at), b = v(at + 1); uvec4 r;"
                         " int m = int(a), n = int(b), offset = int(v(at + 2)), count = int(v(at + 3)); ",
                         statements, " return r[i & 3]; }"),
                  inputs.size(), {{"v", inputs}});
    for (std::size_t at = 0; at < found.size(); ++at) {
        const WordCase& each = cases[at / 4];
        ASSERT_EQ(found[at], reference(each)[at % 4]) << concat("component ", at % 4, " for ", each.a, ", ",
                                                                each.b, ", ", each.offset, ", ", each.count);
    }
}

std::int64_t as_signed(Word word) { return static_cast<std::int32_t>(word); }

template <class... Numbers>
FourWords low_words(Numbers... numbers) {
    return {static_cast<Word>(numbers)...};
}

TEST(BitFunctions, SumsAndProductsKeepTheirHighWords) {
    expect_words("r.x = uaddCarry(a, b, r.y); r.z = usubBorrow(a, b, r.w);", [](const WordCase& c) {
        return low_words(c.a + c.b, (std::uint64_t{c.a} + c.b) >> 32, c.a - c.b, c.a < c.b);
    });
    expect_words("umulExtended(a, b, r.x, r.y); ivec2 p; imulExtended(m, n, p.x, p.y); r.zw = uvec2(p);",
                 [](const WordCase& c) {
                     const std::uint64_t product = std::uint64_t{c.a} * c.b;
                     return low_words(product >> 32, product, (as_signed(c.a) * as_signed(c.b)) >> 32,
                                      product);
                 });
}

TEST(BitFunctions, BitsAreFoundAndCounted) {
    expect_words("r = uvec4(findMSB(a), findMSB(m), findLSB(m), bitCount(a));", [](const WordCase& c) {
        return low_words(31 - std::countl_zero(c.a), 31 - std::countl_zero(as_signed(c.a) < 0 ? ~c.a : c.a),
                         c.a == 0 ? -1 : std::countr_zero(c.a), std::popcount(c.a));
    });
    expect_words(
        "r = uvec4(bitfieldReverse(a), bitfieldReverse(m), findLSB(a), bitCount(m));", [](const WordCase& c) {
            Word reversed = 0;
            for (int bit = 0; bit < 32; ++bit) reversed |= (c.a >> bit & 1U) << (31 - bit);
            return low_words(reversed, reversed, c.a == 0 ? -1 : std::countr_zero(c.a), std::popcount(c.a));
        });
}

TEST(BitFunctions, AFieldEndsWhereTheWordDoes) {
    expect_words(
        "r = uvec4(bitfieldExtract(a, offset, count), bitfieldExtract(m, offset, count),"
        " bitfieldInsert(a, b, offset, count), bitfieldInsert(m, n, offset, count));",
        [](const WordCase& c) {
            Word field = 0;
            Word extended = 0;
            Word inserted = c.a;
            for (int from = std::max(c.offset, 0), to = 0; from < 32 && to < c.count; ++from, ++to) {
                const Word bit = c.a >> from & 1U;
                field |= bit << to;
                extended = field | (0U - bit) << to;
                inserted ^= (bit ^ (c.b >> to & 1U)) << from;
            }
            return FourWords{field, extended, inserted, inserted};
        });
}

TEST(BitFunctions, SignsAndLimitsOfIntegers) {
    expect_words("r = uvec4(abs(m), abs(a), sign(m), mix(a, b, count > 9));", [](const WordCase& c) {
        return low_words(std::abs(as_signed(c.a)), c.a, std::clamp<std::int64_t>(as_signed(c.a), -1, 1),
                         c.count > 9 ? c.b : c.a);
    });
    expect_words("r = uvec4(clamp(ivec2(m, n), -5, 70000), clamp(uvec2(a, b), 5u, 0x90000000u));",
                 [](const WordCase& c) {
                     const auto of_int = [](Word word) {
                         return std::clamp<std::int64_t>(as_signed(word), -5, 70000);
                     };
                     return low_words(of_int(c.a), of_int(c.b), std::clamp(c.a, 5U, 0x90000000U),
                                      std::clamp(c.b, 5U, 0x90000000U));
                 });
}

TEST(Packing, EveryByteUnpacksToTheNearestFloat) {
    const auto found = run<Vec4>("",
                                 "vec4 gpu(int i) { uint word = uint(i) << (8 * (i % 4));"
                                 " vec4 u = unpackUnorm4x8(word), s = unpackSnorm4x8(word);"
                                 " return vec4(u[i % 4], s[i % 4], u[(i + 1) % 4], s[(i + 3) % 4]); }",
                                 256);
    for (std::size_t byte = 0; byte < found.size(); ++byte) {
        const float as_snorm = std::max(static_cast<float>(static_cast<std::int8_t>(byte)) / 127, -1.0F);
        EXPECT_EQ(found[byte], (Vec4{static_cast<float>(byte) / 255, as_snorm, 0, 0})) << byte;
    }
}

TEST(Packing, BytesAreClampedAndRoundedAndANaNIsZero) {
    const std::vector<Vec4> values = {{0, 1, -2, 2},
                                      {0.5F, -0.25F, std::numeric_limits<float>::quiet_NaN(), 0.1F}};
    const auto pack = [&](std::string_view kind) {
        return run<Word>("vec4 v[]", concat("uint gpu(int i) { return pack", kind, "4x8(v(i)); }"), 2,
                         {{"v", values}});
    };
    EXPECT_EQ(pack("Unorm"), (std::vector<Word>{0xFF00FF00, 0x1A000080}));
    EXPECT_EQ(pack("Snorm"), (std::vector<Word>{0x7F817F00, 0x0D00E040}));
}

}  // namespace
}  // namespace fragpu
