#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace fragpu::compiler::clc::staged {

/// The numbers of its atoms, in order. An atom is a word that is no sum or product.
using Monomial = std::vector<std::size_t>;

/// Its factors are modulo 2^32, and none is 0.
using Polynomial = std::map<Monomial, std::uint32_t>;

/// `a + times * b`.
Polynomial sum_of(Polynomial a, const Polynomial& b, std::uint32_t times = 1);

/// Nothing if its degree is higher than an index has any use for.
std::optional<Polynomial> product_of(const Polynomial& a, const Polynomial& b);

}  // namespace fragpu::compiler::clc::staged
