#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/clc/staged/staging.hpp"
#include "compiler/clc/staged/terms.hpp"

namespace fragpu::compiler::clc::staged {

/// The words of some code as polynomials. Whatever a word needs of variables, memory or reals is an unknown.
class Words {
public:
    Words(const ir::Function& code, const Assumptions& assumed);

    Terms& terms() { return terms_; }
    ir::Value term_of(ir::Value word);

    /// How much greater `to` is, if that is the same for the whole launch.
    std::optional<Polynomial> distance(ir::Value from, ir::Value to);

private:
    ir::Value term_of_operation(const ir::Instruction& operation);

    const Assumptions& assumed_;
    Terms terms_;
    Substitution known_;
};

/// The stores of a work-item, in sets that are each of one place, or of a few that are side by side. Two
/// results are either in the same place or apart.
struct Results {
    std::vector<ir::Values> stores{};  ///< For each result, in the order of the code.

    /// A result's number has digits with so many values, the lowest first. A block has a row and a column.
    std::vector<std::size_t> radices{};

    /// If a word moves in a straight line with each digit, its steps. It is given for each result.
    std::optional<std::vector<Polynomial>> steps_of(const ir::Values& word, Words& words) const;
};

/// With so many places in each, as a double has two. Nothing unless they are all in one object, and reach
/// beyond one texel.
std::optional<Results> results_of(const ir::Function& code, Words& words, std::size_t places_in_each);

}  // namespace fragpu::compiler::clc::staged
