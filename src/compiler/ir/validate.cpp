#include "compiler/ir/validate.hpp"

#include <algorithm>
#include <unordered_set>

#include "compiler/ir/dump.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler::ir {
namespace {

bool has_operands(const Instruction& instruction, std::initializer_list<Type> types) {
    return std::equal(instruction.operands.begin(), instruction.operands.end(), types.begin(), types.end(),
                      [](Value operand, Type type) { return operand->type == type; });
}

bool is_well_typed(const Instruction& each) {
    const Type type = each.type;
    const Type first = each.operands.empty() ? Type::none : each.operands.front()->type;
    const Type last = each.operands.empty() ? Type::none : each.operands.back()->type;
    const bool is_number = is_integer(type) || is_real(type);
    const bool is_unsigned = is_integer(type) && !is_signed(type);
    const bool unary = has_operands(each, {type});
    const bool binary = has_operands(each, {type, type});
    const Variable* variable = each.variable.get();
    switch (each.op) {
        case Op::add:
        case Op::subtract:
        case Op::multiply: return binary && is_number;
        case Op::divide: return binary && (is_real(type) || is_unsigned);
        case Op::remainder:
        case Op::high_product: return binary && is_unsigned;
        case Op::negate: return unary && is_number;
        case Op::absolute:
        case Op::floor:
        case Op::trunc:
        case Op::sqrt:
        case Op::keep: return unary && is_real(type);
        case Op::fma: return has_operands(each, {type, type, type}) && is_real(type);
        case Op::minimum:
        case Op::maximum: return binary && is_integer(type);
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor: return binary && !is_real(type);
        case Op::bit_not: return unary && !is_real(type);
        case Op::shift_left:
        case Op::shift_right: return has_operands(each, {type, last}) && is_integer(type) && is_integer(last);
        case Op::less:
        case Op::less_equal:
        case Op::equal: return has_operands(each, {first, first}) && type == Type::boolean;
        case Op::select: return has_operands(each, {Type::boolean, type, type});
        case Op::convert:
        case Op::bitcast:
            return has_operands(each, {first}) && is_number && (is_integer(first) || is_real(first));
        case Op::low_word:
        case Op::high_word: return has_operands(each, {Type::f64});
        case Op::of_words: return has_operands(each, {Type::u32, Type::u32});
        case Op::apply:
        case Op::call:
            return std::equal(each.operands.begin(), each.operands.end(), each.function->parameters.begin(),
                              each.function->parameters.end(), [](Value a, Type b) { return a->type == b; });
        case Op::size:
        case Op::extent:
        case Op::read:
        case Op::element:
        case Op::fetch: return first == Type::array;
        case Op::channel: return is_texel(first) && each.number < 4;
        case Op::load:
            return type == variable->type &&
                   (variable->length > 0 ? has_operands(each, {Type::i32}) : first == Type::none);
        case Op::store:
            return variable->table.empty() &&
                   (variable->length > 0 ? has_operands(each, {variable->type, Type::i32})
                                         : has_operands(each, {variable->type}));
        case Op::clear: return variable->length > 0 && variable->table.empty();
        case Op::branch: return has_operands(each, {Type::boolean}) && each.blocks.size() == 2;
        case Op::check:
            return has_operands(each, {Type::boolean}) || has_operands(each, {Type::boolean, Type::u32});
        case Op::memory_load: return type == Type::u32 && has_operands(each, {Type::u32, Type::boolean});
        case Op::memory_store:
            return type == Type::none && has_operands(each, {Type::u32, Type::boolean, Type::u32});
        case Op::atomic:
            return type == Type::u32 &&
                   (has_operands(each, {Type::u32, Type::boolean, Type::u32}) ||
                    has_operands(each, {Type::u32, Type::boolean, Type::u32, Type::u32}));
        case Op::barrier: return type == Type::none && first == Type::none;
        default: return !is_input(each.op);
    }
}

class Validator {
public:
    explicit Validator(const Function& function) : function_(function) {}

    void check(const Block& block, const Values& used_at_end) {
        for (const Instruction* each : block) {
            require_at_hand(each->operands);
            require(is_well_typed(*each), *each, "has the wrong types");
            require(each->op != Op::leave || labels_.contains(each->variable.get()), *each,
                    "is outside what it leaves");
            require(each->op != Op::leave || each == block.back(), *each, "is not the last of its block");
            const bool labels = each->op == Op::loop || each->op == Op::region;
            if (labels) labels_.insert(each->variable.get());
            for (const Block& inner : each->blocks) check(inner, {});
            if (labels) labels_.erase(each->variable.get());
            require(at_hand_.insert(each).second, *each, "is there twice");
        }
        require_at_hand(used_at_end);
        for (const Instruction* each : block) at_hand_.erase(each);
    }

private:
    void require_at_hand(const Values& values) const {
        for (const Value value : values)
            require(is_input(value->op) || at_hand_.contains(value), *value, "is used where it has no value");
    }

    void require(bool holds, const Instruction& instruction, std::string_view problem) const {
        if (holds) return;
        fail(Errc::compile_failed, "this is a bug in fragpu's compiler: in '", function_.name, "', '",
             to_string(instruction.op), "' ", problem);
    }

    const Function& function_;
    std::unordered_set<Value> at_hand_;
    std::unordered_set<const Variable*> labels_;
};

}  // namespace

void validate(const Function& function) { Validator(function).check(function.body, function.results); }

}  // namespace fragpu::compiler::ir
