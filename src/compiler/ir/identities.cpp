#include "compiler/ir/identities.hpp"

#include <algorithm>
#include <bit>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::ir {
namespace {

bool is_commutative(Op op) {
    return op == Op::add || op == Op::multiply || op == Op::bit_and || op == Op::bit_or ||
           op == Op::bit_xor || op == Op::minimum || op == Op::maximum || op == Op::equal;
}

bool is_displaced(Value value) { return value->op == Op::add && value->operands[1]->is_constant(); }
bool is_low_mask(Value value) { return value->is_constant() && (value->number & (value->number + 1)) == 0; }

bool is_choice_of_constants(Value value) {
    return value->op == Op::select && value->operands[1]->is_constant() && value->operands[2]->is_constant();
}

class Simplifier {
public:
    Simplifier(Builder& builder, const Instruction& operation)
        : builder_(builder),
          op_(operation.op),
          type_(operation.type),
          operands_(operation.operands),
          a_(operands_.front()),
          b_(operands_.back()) {}

    Value run() {
        if (op_ == Op::select) return choice(a_, operands_[1], b_);
        if (op_ == Op::convert || op_ == Op::bitcast) return conversion();
        if (op_ == Op::low_word || op_ == Op::high_word || op_ == Op::of_words) return words();
        if ((op_ == Op::negate || op_ == Op::bit_not) && a_->op == op_) return a_->operands[0];
        if (op_ == Op::keep) return nullptr;
        if (is_real(a_->type)) return on_reals();
        if (is_commutative(op_) && a_->is_constant()) return builder_.op(op_, {b_, a_});
        if (a_->type == Type::boolean) return on_booleans();
        return is_narrow(a_->type) ? on_integers() : nullptr;
    }

private:
    Value number(std::int64_t value) { return builder_.integer(a_->type, value); }

    Value choice(Value condition, Value yes, Value no) {
        if (condition->is_constant() || yes == no) return condition->is(0) ? no : yes;
        if (condition->op == Op::bit_not) return builder_.select(condition->operands[0], no, yes);
        if (type_ != Type::boolean) return nullptr;
        if (no->is(0)) return builder_.both(condition, yes);
        if (yes->is(1)) return builder_.either(condition, no);
        if (yes->is(0)) return builder_.both(builder_.opposite(condition), no);
        return no->is(1) ? builder_.either(builder_.opposite(condition), yes) : nullptr;
    }

    Value conversion() {
        if (a_->type == type_) return a_;
        if (op_ == Op::convert && type_ == Type::i32 && a_->type == Type::u32 && is_displaced(a_))
            return builder_.op(Op::add, {builder_.convert(type_, a_->operands[0]),
                                         builder_.convert(type_, a_->operands[1])});
        if (a_->op != op_ || a_->operands[0]->type != type_) return nullptr;
        const bool loses_nothing =
            is_integer(type_) && is_integer(a_->type) && bits_of(a_->type) >= bits_of(type_);
        return op_ == Op::bitcast || loses_nothing ? a_->operands[0] : nullptr;
    }

    Value words() const {
        if (op_ != Op::of_words)
            return a_->op == Op::of_words ? a_->operands[op_ == Op::low_word ? 0 : 1] : nullptr;
        const bool rejoins =
            a_->op == Op::low_word && b_->op == Op::high_word && a_->operands == b_->operands;
        return rejoins ? a_->operands[0] : nullptr;
    }

    Value on_reals() const {
        const auto is_one = [](Value value) {
            return value->is_constant() && real_value(value->type, value->number) == 1;
        };
        if ((op_ == Op::multiply || op_ == Op::divide) && is_one(b_)) return a_;
        return op_ == Op::multiply && is_one(a_) ? b_ : nullptr;
    }

    Value on_booleans() {
        if (op_ == Op::bit_not) {
            const bool orders =
                (a_->op == Op::less || a_->op == Op::less_equal) && is_integer(a_->operands[0]->type);
            if (!orders) return nullptr;
            return builder_.op(a_->op == Op::less ? Op::less_equal : Op::less,
                               {a_->operands[1], a_->operands[0]});
        }
        if ((op_ == Op::equal || op_ == Op::bit_xor) && b_->is_constant())
            return b_->is(op_ == Op::equal ? 1 : 0) ? a_ : builder_.opposite(a_);
        if (op_ != Op::bit_and && op_ != Op::bit_or) return nullptr;
        if (b_->is_constant()) return b_->is(op_ == Op::bit_and ? 1 : 0) ? a_ : b_;
        return a_ == b_ ? a_ : nullptr;
    }

    Value on_integers() {
        const Range a = a_->range;
        const Range b = b_->range;
        switch (op_) {
            case Op::add:
            case Op::subtract: return sum();
            case Op::multiply: return product();
            case Op::divide:
            case Op::remainder: return division();
            case Op::bit_and: return masked();
            case Op::bit_or:
            case Op::bit_xor:
            case Op::shift_left: return b_->is(0) ? a_ : nullptr;
            case Op::shift_right: return shifted_right();
            case Op::minimum: return a.most <= b.least ? a_ : b.most <= a.least ? b_ : nullptr;
            case Op::maximum: return a.most <= b.least ? b_ : b.most <= a.least ? a_ : nullptr;
            case Op::less: return verdict(a.most < b.least, a.least >= b.most || a_ == b_);
            case Op::less_equal: return verdict(a.most <= b.least || a_ == b_, a.least > b.most);
            case Op::equal:
                if (is_choice_of_constants(a_) && b_->is_constant()) return equality_of_choice();
                return verdict(a_ == b_, a.most < b.least || b.most < a.least);
            default: return nullptr;
        }
    }

    /// In C a comparison gives an int, which a branch then compares with 0.
    Value equality_of_choice() {
        const Values& choice = a_->operands;
        return builder_.select(choice[0], builder_.boolean(choice[1]->number == b_->number),
                               builder_.boolean(choice[2]->number == b_->number));
    }

    Value verdict(bool holds, bool fails) { return holds || fails ? builder_.boolean(holds) : nullptr; }

    Value sum() {
        if (b_->is(0)) return a_;
        if (op_ == Op::subtract && a_ == b_) return number(0);
        if (op_ == Op::subtract && a_->op == Op::add && a_->operands[0] == b_) return a_->operands[1];
        const bool is_plain =
            !is_displaced(a_) && !is_displaced(b_) && (op_ == Op::add || !b_->is_constant());
        if (is_plain) return nullptr;
        const auto [left, left_offset] = displacement_of(a_);
        const auto [right, right_offset] = displacement_of(b_);
        const Value offset = number(op_ == Op::add ? left_offset + right_offset : left_offset - right_offset);
        if (left == nullptr) return builder_.op(op_, {offset, right});
        return builder_.op(Op::add, {right == nullptr ? left : builder_.op(op_, {left, right}), offset});
    }

    Value product() {
        if (b_->is(0) || b_->is(1)) return b_->is(0) ? b_ : a_;
        if (!b_->is_constant() || !is_displaced(a_)) return nullptr;
        const Value scaled = builder_.op(Op::multiply, {a_->operands[0], b_});
        return builder_.op(Op::add, {scaled, builder_.op(Op::multiply, {a_->operands[1], b_})});
    }

    Value division() {
        if (op_ == Op::remainder && a_->range.most < b_->range.least) return a_;
        if (!b_->is_constant() || !std::has_single_bit(b_->number)) return nullptr;
        return op_ == Op::divide
                   ? builder_.op(Op::shift_right, {a_, builder_.integer(std::countr_zero(b_->number))})
                   : builder_.op(Op::bit_and, {a_, number(b_->integer() - 1)});
    }

    Value masked() {
        if (!is_low_mask(b_)) return nullptr;
        if (b_->is(-1) || (a_->range.least >= 0 && a_->range.most <= b_->integer())) return a_;
        const auto [base, offset] = displacement_of(a_);
        return base->zero_bits >= std::countr_one(b_->number) ? number(offset & b_->integer()) : nullptr;
    }

    /// Low bits of an offset that are shifted out, and cannot carry, need not be added. Its high bits can be
    /// added afterwards, unless the sum wraps.
    Value shifted_right() {
        if (b_->is(0)) return a_;
        if (!b_->is_constant() || !is_displaced(a_)) return nullptr;
        const auto [base, offset] = displacement_of(a_);
        const auto bits =
            static_cast<int>(std::min<std::uint64_t>(b_->number, static_cast<unsigned>(base->zero_bits)));
        const std::int64_t kept = offset & -(std::int64_t{1} << bits);
        if (kept != offset) return builder_.op(op_, {builder_.op(Op::add, {base, number(kept)}), b_});
        const bool is_whole = b_->number < 32 && offset % (std::int64_t{1} << b_->number) == 0;
        if (!is_whole || a_->range == whole_range(type_)) return nullptr;
        return builder_.op(Op::add, {builder_.op(op_, {base, b_}), number(offset >> b_->number)});
    }

    Builder& builder_;
    Op op_;
    Type type_;
    const Values& operands_;
    Value a_, b_;
};

}  // namespace

Value simplify(Builder& builder, const Instruction& operation) {
    return Simplifier(builder, operation).run();
}

Displaced displacement_of(Value value) {
    if (value->is_constant()) return {nullptr, value->integer()};
    return is_displaced(value) ? Displaced{value->operands[0], value->operands[1]->integer()}
                               : Displaced{value, 0};
}

}  // namespace fragpu::compiler::ir
