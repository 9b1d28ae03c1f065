#include "array/formula.hpp"

#include "compiler/kernel/types.hpp"

namespace fragpu::algorithms {
namespace {

namespace ir = compiler::ir;
using detail::Operation;

ir::Type ir_type_of(ElementType type) { return compiler::ir_type(compiler::value_type_of(type).scalar); }

bool is_argument(const Formula::Line& line) {
    return line.operation == Operation::array || line.operation == Operation::number;
}

/// Builds the lines in order. A mask stays a boolean until something needs its number.
class Lowering {
public:
    Lowering(const Formula& formula, ir::Builder& builder, compiler::Library& library)
        : lines_(formula.lines), builder_(builder), arithmetic_(builder, library) {}

    ir::Value result() {
        for (const Formula::Line& line : lines_) values_.push_back(value_of(line));
        return number(lines_.size() - 1);
    }

private:
    ir::Value number(std::size_t line) {
        return arithmetic_.convert(ir_type_of(lines_[line].type), values_[line]);
    }

    ir::Value truth(std::size_t line) { return arithmetic_.convert(ir::Type::boolean, values_[line]); }

    ir::Value value_of(const Formula::Line& line) {
        if (is_argument(line))
            return builder_.add({.op = ir::Op::argument, .type = ir_type_of(line.type), .number = taken_++});
        const auto [first, second, third] = line.operands;
        switch (line.operation) {
            case Operation::cast: return converted(line.type, number(first));
            case Operation::where:
                return builder_.op(ir::Op::select, {truth(first), number(second), number(third)});
            case Operation::logical_and: return builder_.op(ir::Op::bit_and, {truth(first), truth(second)});
            case Operation::logical_or: return builder_.op(ir::Op::bit_or, {truth(first), truth(second)});
            case Operation::logical_not: return builder_.opposite(truth(first));
            default: break;
        }
        ir::Values operands;
        for (std::size_t at = 0; at < line.operand_count; ++at) operands.push_back(number(line.operands[at]));
        return applied(line.operation, operands);
    }

    ir::Value applied(Operation operation, const ir::Values& operands) {
        const auto op = [&](ir::Op which) { return arithmetic_.op(which, operands); };
        const auto mirrored = [&](ir::Op which) { return arithmetic_.op(which, {operands[1], operands[0]}); };
        const auto call = [&](std::string_view name) { return arithmetic_.call(name, operands); };
        switch (operation) {
            using enum Operation;
            // clang-format off
            case add: return op(ir::Op::add);
            case subtract: return op(ir::Op::subtract);
            case multiply: return op(ir::Op::multiply);
            case multiply_high: return call("high_word_of_product");
            case divide: return op(ir::Op::divide);
            case remainder: return op(ir::Op::remainder);
            case negate: return op(ir::Op::negate);
            case bit_and: return op(ir::Op::bit_and);
            case bit_or: return op(ir::Op::bit_or);
            case bit_xor: return op(ir::Op::bit_xor);
            case bit_not: return op(ir::Op::bit_not);
            case shift_left: return op(ir::Op::shift_left);
            case shift_right: return op(ir::Op::shift_right);
            case equal: return op(ir::Op::equal);
            case not_equal: return builder_.opposite(op(ir::Op::equal));
            case less: return op(ir::Op::less);
            case less_equal: return op(ir::Op::less_equal);
            case greater: return mirrored(ir::Op::less);
            case greater_equal: return mirrored(ir::Op::less_equal);
            case min: return call("min");
            case max: return call("max");
            case abs: return call("abs");
            case floor: return call("floor");
            case ceil: return call("ceil");
            case trunc: return call("trunc");
            case round: return call("round");
            case sqrt: return call("sqrt");
            case isnan: return call("isnan");
            case isinf: return call("isinf");
            case exp: return call("exp");
            case exp2: return call("exp2");
            case log: return call("log");
            case log2: return call("log2");
            case pow: return call("pow");
            case sin: return call("sin");
            case cos: return call("cos");
            case tan: return call("tan");
            case asin: return call("asin");
            case acos: return call("acos");
            case atan: case atan2: return call("atan");
            case sinh: return call("sinh");
            case cosh: return call("cosh");
            case tanh: return call("tanh");
            case array: case number: case cast: case where:
            case logical_and: case logical_or: case logical_not: break;
                // clang-format on
        }
        return nullptr;
    }

    /// As a byte, a real saturates, and an integer keeps its low bits.
    ir::Value converted(ElementType type, ir::Value value) {
        const ir::Value whole = arithmetic_.convert(ir_type_of(type), value);
        if (type != ElementType::uint8) return whole;
        return builder_.op(is_real(value->type) ? ir::Op::minimum : ir::Op::bit_and,
                           {whole, builder_.integer(ir::Type::u32, UINT8_MAX)});
    }

    const std::vector<Formula::Line>& lines_;
    ir::Builder& builder_;
    ir::Arithmetic arithmetic_;
    ir::Values values_;
    std::size_t taken_ = 0;  // Arguments.
};

}  // namespace

std::string Formula::key() const {
    std::string key;
    for (const Line& line : lines) {
        const auto [first, second, third] = line.operands;
        for (const int part : {static_cast<int>(line.operation), static_cast<int>(line.type), int{first},
                               int{second}, int{third}})
            key += static_cast<char>(part);
    }
    return key;
}

ir::Function Formula::to_ir(std::string name, compiler::Library& library) const {
    std::vector<ir::Type> parameters;
    for (const Line& line : lines) {
        if (is_argument(line)) parameters.push_back(ir_type_of(line.type));
    }
    ir::Builder builder;
    return builder.function(std::move(name), std::move(parameters),
                            [&] { return ir::Values{Lowering(*this, builder, library).result()}; });
}

}  // namespace fragpu::algorithms
