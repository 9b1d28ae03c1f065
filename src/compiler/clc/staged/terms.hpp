// What the values of a kernel are as pure functions of the ids, the turns of loops and global memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/clc/inverted/integers.hpp"
#include "compiler/clc/staged/polynomial.hpp"
#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::staged {

/// What a term depends on, as bits. The low ones are *indices*, which the host can enumerate.
using Uses = std::uint32_t;

inline constexpr std::size_t cell_index = 3;  ///< The three local ids come before it.
inline constexpr std::size_t first_turn_index = 4, most_loops = 16,
                             index_count = first_turn_index + most_loops;

inline constexpr Uses uses_local_ids = 7, uses_indices = (1U << index_count) - 1;
inline constexpr Uses uses_arguments = 1U << 20U;  ///< Those that are the same for the whole launch.
inline constexpr Uses uses_group = 1U << 21U;      ///< Its id, or the turn of a loop that has a barrier.
inline constexpr Uses uses_device = 1U << 22U;     ///< Memory, or arithmetic that the host cannot do for it.
inline constexpr Uses uses_unknown = 1U << 23U;    ///< What only the item itself can work out.

using Substitution = std::unordered_map<ir::Value, ir::Value>;

/// Terms are operations of the IR that are in no function. Each word is spelt as its polynomial, so terms
/// that differ only in how sums are arranged are one pointer. Beside the entry's arguments, their leaves are:
///
///     Op::index     an index
///     Op::uniform   the turn of the loop with a barrier that is `number` loops deep, or from most_loops on
///                   the last turn of one that has ended
///     Op::native    an unknown, or a load
class Terms {
public:
    explicit Terms(const std::array<std::size_t, 3>& group) : group_(group) {}

    /// An input or an operation like that one, but for its operands. It is unknown if it is very deep.
    ir::Value make(const ir::Instruction& like, ir::Values operands = {});
    ir::Value op(ir::Op op, ir::Values operands) { return settled(builder_.op(op, std::move(operands))); }
    ir::Value convert(ir::Type type, ir::Value term) { return settled(builder_.convert(type, term)); }
    ir::Value integer(ir::Type type, std::int64_t number) { return builder_.integer(type, number); }
    ir::Value boolean(bool holds) { return builder_.boolean(holds); }
    ir::Value all_of(const ir::Values& conditions);

    ir::Value index(std::size_t which);
    ir::Value shared_turn(std::size_t number);
    ir::Value argument(std::size_t which);
    ir::Value unknown(ir::Type type);

    /// What a memory_load gives at that offset. Outside its buffer that is any value, and no fault.
    ir::Value load(const ir::Instruction& access, ir::Value offset);
    static bool is_load(ir::Value term) { return term->op == ir::Op::native && term->name == "load"; }

    Uses uses(ir::Value term) { return facts_of(term).uses; }
    bool is_unknown(ir::Value term) { return (uses(term) & uses_unknown) != 0; }
    bool has_only(ir::Value term, Uses allowed) { return (uses(term) & ~allowed) == 0; }

    const Polynomial& polynomial(ir::Value word);
    ir::Value spelt(const Polynomial& sum, ir::Type type = ir::Type::i32);
    ir::Value atom(std::size_t number) const { return atoms_[number]; }
    bool is_atom(ir::Value word) const { return atom_numbers_.contains(word); }

    ir::Value substituted(ir::Value term, Substitution instead);

    /// Conditions that all hold just where these do, taken apart as far as they go.
    ir::Values conjuncts(ir::Values conditions);

    /// Throws Declined once the kernel has taken more steps than it could repay.
    void count_steps(std::size_t steps);

private:
    struct Facts {
        Uses uses = 0;
        std::size_t depth = 0;
    };

    Facts facts_of(ir::Value term);
    ir::Value settled(ir::Value term);
    Polynomial expanded(ir::Value word);
    ir::Value substituted_once(ir::Value term, Substitution& done);

    std::array<std::size_t, 3> group_;
    ir::Builder builder_;
    std::unordered_map<ir::Value, Facts> facts_;
    std::unordered_map<ir::Value, Polynomial> polynomials_;
    ir::Values atoms_;
    std::unordered_map<ir::Value, std::size_t> atom_numbers_;
    std::size_t unknowns_ = 0, steps_ = 0;
};

using inverted::is_word;

/// The term and all that it is made of, each once.
ir::Values parts_of(ir::Value term);

}  // namespace fragpu::compiler::clc::staged
