#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/clc/inverted/unknowns.hpp"

namespace fragpu::compiler::clc::inverted {

constexpr bool is_word(ir::Type type) { return type == ir::Type::i32 || type == ir::Type::u32; }

/// Works out the IR's integers and booleans as forms. An integer equals its form modulo 2^32, and a boolean
/// has one only if it is known. Operands must have been worked out first.
class Integers {
public:
    explicit Integers(Unknowns& unknowns) : unknowns_(unknowns) {}

    Context context() const { return context_; }
    void move_to(Context context) { context_ = context; }

    /// Gives an operation its form, which is a new atom if it is not linear.
    void work_out(const ir::Instruction& operation);

    /// Without a form, an integer gets a new atom in that range.
    void set(ir::Value value, const std::optional<Form>& form, ir::Range range = {});

    std::optional<Form> find(ir::Value value) const;

    /// The form that equals an integer of that type, if it is known not to wrap here.
    std::optional<Form> exact(const Form& form, ir::Type type);
    std::optional<Form> exact(ir::Value value) { return exact(form_of(value), value->type); }

    std::optional<bool> truth(ir::Value condition, int depth = 0);

    /// Narrows the context to where the condition `holds`, or does not. If that is just where some forms are
    /// not negative, returns them.
    std::optional<std::vector<Form>> assume(ir::Value condition, bool holds);

    /// For each test of two integers for equality in the condition, their difference modulo 2^32.
    std::vector<Form> differences_in(ir::Value condition, int depth = 0) const;

private:
    Form form_of(ir::Value integer) const;
    ir::Range range_of(ir::Value integer);

    // These give nothing if they cannot say more than a range.
    std::optional<Form> fold(const ir::Instruction& operation);
    std::optional<Form> linear(const ir::Instruction& operation);
    std::optional<Form> nonlinear(const ir::Instruction& operation);
    std::optional<Form> quotient(ir::Value dividend, const Form& divisor);
    std::optional<Form> masked(ir::Value value, ir::Value mask);
    std::optional<Form> joined(ir::Value high, ir::Value low);
    std::optional<Form> extreme(const ir::Instruction& operation);
    Form chosen(const ir::Instruction& select);

    std::optional<bool> compare(const ir::Instruction& comparison);
    bool assume(ir::Value condition, bool holds, std::vector<Form>& needs, int depth);
    std::optional<std::vector<Form>> needs_of(const ir::Instruction& comparison, bool holds);

    Unknowns& unknowns_;
    Context context_ = anywhere;
    std::unordered_map<ir::Value, Form> forms_;
};

}  // namespace fragpu::compiler::clc::inverted
