// Pairs of doubles that find the faults of an arithmetic: special values, ties, cancellation, and results
// at the ends of the range.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

namespace fragpu {

class DoublePairs {
public:
    std::vector<double> a, b;

    /// Every pair of edge cases, and then `count` random pairs.
    DoublePairs(std::size_t count, std::uint64_t seed) : state_(seed) {
        const std::vector<double> edges = edge_cases();
        for (const double first : edges) {
            a.insert(a.end(), edges.size(), first);
            b.insert(b.end(), edges.begin(), edges.end());
        }
        const std::size_t start = a.size();
        a.resize(start + count);
        b.resize(start + count);
        for (std::size_t at = start; at < start + count; ++at) choose(a[at], b[at]);
    }

private:
    static std::vector<double> edge_cases() {
        using Limits = std::numeric_limits<double>;
        constexpr double infinity = Limits::infinity();
        std::vector<double> edges = {Limits::quiet_NaN(), std::bit_cast<double>(~0ULL)};
        for (const double value :
             {0.0,      0x1p-1073,    0x1p-1042,    Limits::min(), 0x1p-537, 0x1p-150, 0x1.8p-149,
              0x1p-126, 0x1p-53,      0.1,          0.5,           1.0,      1.5,      2.0,
              3.0,      0x1.000001p0, 0x1.000003p0, 0x1p31,        0x1p32,   0x1p53,   0x1.ffffffp127,
              0x1p512,  0x1p1023,     infinity}) {
            const auto bits = std::bit_cast<std::uint64_t>(value);
            for (const std::uint64_t near : {bits - 1, bits, bits + 1})
                edges.insert(edges.end(), {std::bit_cast<double>(near), -std::bit_cast<double>(near)});
        }
        return edges;
    }

    /// SplitMix64, which is several times quicker than <random> in a build with no optimisation.
    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
        mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    int within(int reach) { return static_cast<int>(bits() % static_cast<unsigned>(2 * reach + 1)) - reach; }

    /// Long runs of ones and zeros make ties and carries.
    std::uint64_t fraction() {
        const std::uint64_t choice = bits();
        const std::uint64_t tail = ~0ULL >> (choice >> 58U);
        const std::uint64_t run = tail ^ (~0ULL >> (choice >> 52U & 63U));
        switch (choice % 8) {
            case 0: return bits() & ~tail;
            case 1: return bits() | tail;
            case 2: return bits() & tail;
            case 3: return run;
            case 4: return ~run;
            default: return bits();
        }
    }

    /// With this exponent field, or the nearest that a finite number has.
    double number(int field) {
        const auto exponent = static_cast<std::uint64_t>(field < 0 ? 0 : field > 2046 ? 2046 : field);
        return std::bit_cast<double>(bits() << 63U | exponent << 52U | fraction() >> 12U);
    }

    double beside(double value) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) +
                                     static_cast<std::uint64_t>(within(2)));
    }

    void choose(double& first, double& second) {
        const int field = 1023 + within(1060);
        const int end = (bits() % 2 == 0 ? 0 : 2046) + within(56);
        second = number(field);
        switch (bits() % 10) {
            case 0: first = std::bit_cast<double>(bits()); break;
            case 1: first = number(field + within(2)); break;
            case 2: first = number(field + within(66)); break;
            case 3: first = bits() % 2 == 0 ? beside(second) : -beside(second); break;
            case 4: first = number(end - field + 1023); break;  // The product nearly underflows or overflows,
            case 5: first = number(end + field - 1023); break;  // and here the quotient.
            case 6: first = beside(second * number(1023)); break;
            case 7: first = std::abs(beside(second * beside(second))); break;
            case 8: first = number(1023 + within(155)); break;  // The range of floats,
            default: first = number(1023 + 16 + within(18));    // and of integers.
        }
    }

    std::uint64_t state_;
};

}  // namespace fragpu
