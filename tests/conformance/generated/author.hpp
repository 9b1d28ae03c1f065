// What is known while one random kernel is written, and the grammar that writes it.
//
// No call in the grammar has two arguments that draw random numbers, outside braces: compilers evaluate
// arguments in different orders, and a seed must give one kernel.
#pragma once

#include <set>

#include "conformance/generated/inputs.hpp"
#include "conformance/generated/statements.hpp"

namespace fragpu::generated {

/// The pieces of a kernel to leave out, numbered as they are written. The rest does not change.
using Cuts = std::set<std::size_t>;

/// What the statement that is being written is inside.
struct Surroundings {
    std::vector<Variable> variables{};
    Variable result{};                 ///< Of the function.
    std::optional<Variable> digest{};  ///< Only the kernel's main function has it, and `indices`.
    std::vector<Variable> indices{};
    std::optional<Variable> rising_counter{};  ///< Raising it only makes its loop end sooner.
    bool can_break = false;
    bool can_continue = false;
};

struct Author {
    Random random;
    const Inputs& inputs;
    const Cuts& cuts;
    std::string prefix;  ///< Keeps its global names apart from those of other kernels.

    std::vector<Type> types{};  ///< Few, so that variables often suit the expressions that want them.
    std::vector<Function> functions{};
    Surroundings around{};
    int double_operations_left = 0;  ///< Emulated ones compile slowly.
    std::size_t pieces = 0;
    std::size_t names = 0;

    /// Numbers a new piece.
    bool next_is_cut() { return cuts.count(pieces++) > 0; }
    Variable new_variable(const Type& type, std::string_view stem, Access access = Access::writable);
    /// One of `types`, or a part of one.
    Type some_type();
    /// The type of a number that one of `types` holds.
    Scalar some_number();
};

/// A rule of the grammar, and how often to try it. It gives nothing where it does not apply.
template <class Made, class... Wanted>
struct Rule {
    std::size_t weight;
    std::optional<Made> (*make)(Author&, Wanted...);
};

/// Tries rules at random until one applies.
template <class Rules, class... Wanted>
auto by_some_rule(const Rules& rules, Author& author, const Wanted&... wanted) {
    std::size_t total = 0;
    for (const auto& rule : rules) total += rule.weight;
    for (;;) {
        auto rule = rules.begin();
        for (std::size_t lot = author.random.below(total); lot >= rule->weight; ++rule) lot -= rule->weight;
        if (auto made = rule->make(author, wanted...)) return *std::move(made);
    }
}

// `depth` is how many operators or statements may still nest.

// random_places.cpp
/// A variable or a part of one.
std::optional<Place> random_place(Author& author, const Type& type, Access worst, int depth);
/// Of a whole that has parts.
Selector random_part(Author& author, const Type& whole, int depth);
Selector random_swizzle(Author& author, const Type& whole, std::size_t size, bool can_repeat);
Term random_leaf(Author& author, const Type& type, int depth);

// random_terms.cpp
Term random_term(Author& author, const Type& type, int depth);
/// Sometimes of another type, which converts implicitly.
Term random_convertible(Author& author, const Type& type, int depth);
Term random_condition(Author& author, int depth);
/// An int from 0 to `mask`.
Term random_masked(Author& author, int mask, int depth);
/// An assignment of any kind, `++` or `--`.
std::optional<Term> random_change(Author& author, const Type& type, int depth);
std::optional<Term> random_call(Author& author, const Function& function, int depth);

// random_builtins.cpp
std::optional<Term> random_builtin(Author& author, const Type& type, int depth);
/// A call of uaddCarry() or another function that has `out` parameters.
std::optional<Term> random_wide_arithmetic(Author& author, int depth);

// random_statements.cpp
/// It adds the variable to those around.
Statement random_declaration(Author& author, const Type& type);
Statement random_statement(Author& author, int depth);

}  // namespace fragpu::generated
