#include "compiler/clc/staged/polynomial.hpp"

#include <algorithm>
#include <iterator>

namespace fragpu::compiler::clc::staged {
namespace {

void add_monomial(Polynomial& sum, const Monomial& monomial, std::uint32_t factor) {
    if ((sum[monomial] += factor) == 0) sum.erase(monomial);
}

}  // namespace

Polynomial sum_of(Polynomial a, const Polynomial& b, std::uint32_t times) {
    for (const auto& [monomial, factor] : b) add_monomial(a, monomial, factor * times);
    return a;
}

std::optional<Polynomial> product_of(const Polynomial& a, const Polynomial& b) {
    constexpr std::size_t highest_degree = 4;
    Polynomial product;
    for (const auto& [left, left_factor] : a) {
        for (const auto& [right, right_factor] : b) {
            Monomial both;
            std::merge(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(both));
            if (both.size() > highest_degree) return std::nullopt;
            add_monomial(product, both, left_factor * right_factor);
        }
    }
    return product;
}

}  // namespace fragpu::compiler::clc::staged
