// Atomics whose outcome is the same in any order. Each word of the tallies only meets operations that
// commute.
#include <array>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {
namespace {

// #0 is the tallies and #1 their address space. Words 1 to 4 are sums.
constexpr std::array unused_results = {
    "atomic_`add,sub`(#0 + 1 + $I % 4, $I);\n",
    "atomic_`inc,dec`(&#0[1 + $I % 4]);\n",
    "atomic_or(#0 + 5 + $I % 2, 1u << $I);\n",
    "atomic_and(#0 + 7 + $I % 2, ~(1u << $I));\n",
    "atomic_xor(#0 + 9 + $I % 2, $I);\n",
    "atomic_min(#0 + 11 + $I % 2, $I);\n",
    "atomic_max(#0 + 13 + $I % 2, $I);\n",
    "atomic_min((#1 int*)#0 + 15, (int)$I);\n",
    "atomic_max((volatile #1 int*)#0 + 16, (int)$I);\n",
};

// Which work-item gets which result is open, but not what they all get together.
constexpr std::array used_results = {
    "{\nuint ticket = atomic_inc(#0);\nif (ticket < 12) #0[28 + ticket] = 3 * ticket;\n}\n",
    "{\nuint k = $I % 2;\nuint old = atomic_add(#0 + 17 + k, 5u);\natomic_add(#0 + 1 + k, old * old);\n}\n",
    "atomic_add(#0 + 2, atomic_xchg(#0 + 19 + $I % 2, 7u));\n",
    "{\nuint bid = $I;\nuint old = atomic_max(#0 + 21, bid);\natomic_add(#0 + 3, max(old, bid) - old);\n}\n",
    "{\nuint bit = 1u << $I;\nif (!(atomic_or(#0 + 22, bit) & bit)) atomic_inc(#0 + 4);\n}\n",
    "if (atomic_cmpxchg(#0 + 23, 23 * 2654435761u, 1u) != 1) atomic_add(#0 + 4, 1000u);\n",
    "if (h % 4 == 0) {\nuint factor = $I | 1;\nvolatile #1 uint* product = #0 + 24 + $I % 4;\n"
    "uint seen = 0, old;\ndo {\nold = seen;\nseen = atomic_cmpxchg(product, old, old * factor);\n"
    "} while (seen != old);\n}\n",
};

/// On a word that is the work-item's own, so that the result is certain.
std::optional<std::string> uncontended(Author& author) {
    const std::optional<Region> region = random_region(author, true, 0);
    if (!region || region->space == "private" || region->element.is_floating() || region->element.size() != 4)
        return std::nullopt;
    const char* pattern =
        author.random.pick({"h += atomic_`add,sub,xchg,min,max,and,or,xor`((#1 @T*)&#0, $T);\n",
                            "h += atomic_cmpxchg((#1 @T*)&#0, $B ? *(#1 @T*)&#0 : $T, $T);\n"});
    const std::string word = random_element(author, *region, 0).text;
    return author.write(pattern, {region->element.kind}, 0, {word, region->space});
}

}  // namespace

std::optional<std::string> random_atomic(Author& author) {
    const std::optional<Region> tallies = author.scope.tallies;
    if (!tallies) return std::nullopt;
    if (author.random.one_in(4)) return uncontended(author);
    const char* pattern = author.scope.loops == 0 && author.random.one_in(2)
                              ? author.random.pick(used_results)
                              : author.random.pick(unused_results);
    return author.write(pattern, uint_type, 0, {tallies->base, tallies->space});
}

}  // namespace fragpu::clc::generated
