#include "compiler/ir/evaluate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace fragpu::compiler::ir {
namespace {

using Operands = std::span<const std::uint64_t>;
using Outcome = std::optional<std::uint64_t>;

std::uint64_t to_bits(float value) { return std::bit_cast<std::uint32_t>(value); }
std::uint64_t to_bits(double value) { return std::bit_cast<std::uint64_t>(value); }
std::uint64_t to_bits(bool value) { return value ? 1 : 0; }

template <class Real, class Word>
Outcome on_reals(Op op, Operands bits) {
    const auto operand = [bits](std::size_t at) { return std::bit_cast<Real>(static_cast<Word>(bits[at])); };
    const Real a = operand(0);
    const Real b = operand(bits.size() > 1 ? 1 : 0);
    switch (op) {
        case Op::add: return to_bits(a + b);
        case Op::subtract: return to_bits(a - b);
        case Op::multiply: return to_bits(a * b);
        case Op::divide: return to_bits(a / b);
        case Op::negate: return to_bits(-a);
        case Op::absolute: return to_bits(std::fabs(a));
        case Op::floor: return to_bits(std::floor(a));
        case Op::trunc: return to_bits(std::trunc(a));
        case Op::sqrt: return to_bits(std::sqrt(a));
        case Op::fma: return to_bits(std::fma(a, b, operand(2)));
        case Op::keep: return bits[0];
        case Op::less: return to_bits(a < b);
        case Op::less_equal: return to_bits(a <= b);
        case Op::equal: return to_bits(a == b);
        default: return std::nullopt;
    }
}

/// The driver's functions that the accurate ones rest on, so that those can give constants.
Outcome on_native(std::string_view name, Operands bits) {
    const auto a = static_cast<float>(real_value(Type::f32, bits.front()));
    const auto b = static_cast<float>(real_value(Type::f32, bits.back()));
    if (name == "min") return to_bits(std::fmin(a, b));
    if (name == "max") return to_bits(std::fmax(a, b));
    if (name == "inversesqrt") return to_bits(static_cast<float>(1 / std::sqrt(double{a})));
    return std::nullopt;
}

/// The result is yet to be wrapped.
Outcome on_integers(Op op, Type type, Operands bits) {
    const std::uint64_t a = bits[0];
    const std::uint64_t b = bits.back();
    const bool less = is_signed(type) ? static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) : a < b;
    const bool negative = is_signed(type) && static_cast<std::int64_t>(a) < 0;
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return b == 0 ? 0 : a / b;
        case Op::remainder: return b == 0 ? 0 : a % b;
        case Op::negate: return 0 - a;
        case Op::minimum: return less ? a : b;
        case Op::maximum: return less ? b : a;
        case Op::high_product: return (a * b) >> 32U;
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::bit_xor: return a ^ b;
        case Op::bit_not: return ~a;
        case Op::shift_left: return a << (b & 63U);
        case Op::shift_right: return negative ? ~(~a >> (b & 63U)) : a >> (b & 63U);
        case Op::less: return to_bits(less);
        case Op::less_equal: return to_bits(less || a == b);
        case Op::equal: return to_bits(a == b);
        default: return std::nullopt;
    }
}

std::uint64_t converted(Type to, Type from, std::uint64_t bits) {
    const auto as_real = [to](auto value) {
        return to == Type::f32 ? to_bits(static_cast<float>(value)) : to_bits(static_cast<double>(value));
    };
    if (!is_real(from)) {
        if (!is_real(to)) return bits;
        return is_signed(from) ? as_real(static_cast<std::int64_t>(bits)) : as_real(bits);
    }
    const double value = real_value(from, bits);
    if (is_real(to)) return as_real(value);
    if (value >= 0 && value < 0x1p64) return static_cast<std::uint64_t>(value);
    return value < 0 && value >= -0x1p63 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) : 0;
}

Outcome unwrapped_value(const Instruction& instruction, Operands bits, std::size_t& steps) {
    if (bits.empty()) return std::nullopt;
    const Type type = instruction.operands[0]->type;
    switch (instruction.op) {
        case Op::select: return bits[0] != 0 ? bits[1] : bits[2];
        case Op::convert: return converted(instruction.type, type, bits[0]);
        case Op::bitcast: return type == Type::i32 ? wrapped(Type::u32, bits[0]) : bits[0];
        case Op::low_word: return bits[0];
        case Op::high_word: return bits[0] >> 32U;
        case Op::of_words: return bits[0] | bits[1] << 32U;
        case Op::native: return type == Type::f32 ? on_native(instruction.name, bits) : std::nullopt;
        case Op::load: {
            const Bits& table = instruction.variable->table;
            return bits[0] < table.size() ? table[static_cast<std::size_t>(bits[0])] : 0;
        }
        case Op::apply: {
            const std::optional<Bits> results = evaluate(*instruction.function, bits, steps);
            return results ? Outcome(results->front()) : std::nullopt;
        }
        default:
            if (type == Type::f32) return on_reals<float, std::uint32_t>(instruction.op, bits);
            if (type == Type::f64) return on_reals<double, std::uint64_t>(instruction.op, bits);
            return on_integers(instruction.op, type, bits);
    }
}

class Interpreter {
public:
    Interpreter(Operands arguments, std::size_t& steps) : arguments_(arguments), steps_(steps) {}

    std::optional<Bits> run(const Function& function) {
        run(function.body);
        return is_stuck_ ? std::nullopt : std::optional(known(function.results));
    }

private:
    /// Returns whether it reached the block's end.
    bool run(const Block& block) {
        return std::ranges::all_of(block, [this](const Instruction* each) { return step(*each); });
    }

    bool step(const Instruction& instruction) {
        ++steps_;
        const Bits bits = known(instruction.operands);
        const bool in_variable = instruction.variable && instruction.variable->table.empty();
        if (instruction.op == Op::leave) return false;
        if (instruction.op == Op::branch) return run(instruction.blocks[bits[0] != 0 ? 0 : 1]);
        if (instruction.op == Op::loop) {
            while (run(instruction.blocks[0])) {
            }
        } else if (instruction.op == Op::store) {
            cell(*instruction.variable, bits) = bits[0];
        } else if (instruction.op == Op::clear) {
            cells_.erase(instruction.variable.get());
        } else if (instruction.op == Op::load && in_variable) {
            values_[&instruction] = cell(*instruction.variable, bits);
        } else if (const Outcome value = value_of(instruction, bits, steps_)) {
            values_[&instruction] = *value;
        } else {
            is_stuck_ = true;
        }
        return !is_stuck_;
    }

    std::uint64_t& cell(const Variable& variable, const Bits& operands) {
        return cells_[&variable][variable.length > 0 ? operands.back() : 0];
    }

    Bits known(const Values& values) {
        Bits bits;
        for (const Value value : values) {
            const bool given = value->op == Op::argument;
            bits.push_back(given                  ? arguments_[static_cast<std::size_t>(value->number)]
                           : value->is_constant() ? value->number
                                                  : values_[value]);
        }
        return bits;
    }

    Operands arguments_;
    std::size_t& steps_;
    std::unordered_map<Value, std::uint64_t> values_;
    std::unordered_map<const Variable*, std::unordered_map<std::uint64_t, std::uint64_t>> cells_;
    bool is_stuck_ = false;
};

}  // namespace

std::uint64_t wrapped(Type type, std::uint64_t bits) {
    if (type == Type::boolean) return bits & 1U;
    if (!is_integer(type) || bits_of(type) == 64) return bits;
    const std::uint64_t top = std::uint64_t{1} << static_cast<unsigned>(bits_of(type) - 1);
    const std::uint64_t low = bits & (2 * top - 1);
    return is_signed(type) ? (low ^ top) - top : low;
}

double real_value(Type type, std::uint64_t bits) {
    return type == Type::f32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                             : std::bit_cast<double>(bits);
}

std::optional<std::uint64_t> value_of(const Instruction& instruction, Operands bits, std::size_t& steps) {
    const Outcome value = unwrapped_value(instruction, bits, steps);
    return value ? Outcome(wrapped(instruction.type, *value)) : std::nullopt;
}

std::optional<std::uint64_t> fold(const Instruction& instruction) {
    if (instruction.op == Op::keep) return std::nullopt;  // The driver must not see the constant either.
    if (!std::ranges::all_of(instruction.operands, [](Value each) { return each->is_constant(); }))
        return std::nullopt;
    Bits bits;
    for (const Value operand : instruction.operands) bits.push_back(operand->number);
    std::size_t steps = 0;
    return value_of(instruction, bits, steps);
}

std::optional<Bits> evaluate(const Function& function, std::span<const std::uint64_t> arguments,
                             std::size_t& steps) {
    return Interpreter(arguments, steps).run(function);
}

}  // namespace fragpu::compiler::ir
