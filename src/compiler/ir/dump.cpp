#include "compiler/ir/dump.hpp"

#include <array>
#include <unordered_map>

#include "compiler/ir/evaluate.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::ir {
namespace {

class Dumper {
public:
    std::string run(const Function& function) {
        write(function.body, "    ");
        return concat("function ", function.name, '\n', text_, "    return ", names(function.results), '\n');
    }

private:
    static std::string constant(Value value) {
        if (value->type == Type::boolean) return value->is(1) ? "true" : "false";
        if (value->type == Type::f32)
            return concat(static_cast<float>(real_value(value->type, value->number)), 'f');
        if (value->type == Type::f64) return concat(real_value(value->type, value->number), "lf");
        return is_signed(value->type) ? concat(value->integer()) : concat(value->number, 'u');
    }

    std::string name(Value value) {
        if (value->is_constant()) return constant(value);
        if (is_input(value->op)) return concat(to_string(value->op), value->number);
        return concat('%', values_.try_emplace(value, values_.size()).first->second);
    }

    std::string names(const Values& values) {
        std::vector<std::string> list;
        for (const Value value : values) list.push_back(name(value));
        return join(list);
    }

    void write(const Block& block, const std::string& indent) {
        for (const Instruction* each : block) {
            text_ += indent;
            if (each->type != Type::none || each->op == Op::call)
                append(text_, name(each), ": ", to_string(each->type), " = ");
            text_ += to_string(each->op);
            if (each->number != 0) append(text_, '.', each->number);
            if (const Variable* variable = each->variable.get())
                append(text_, ' ', variable->name, '#',
                       variables_.try_emplace(variable, variables_.size()).first->second);
            if (each->function != nullptr) append(text_, ' ', each->function->name);
            if (!each->name.empty()) append(text_, ' ', each->name);
            append(text_, each->operands.empty() ? "" : " ", names(each->operands), '\n');
            for (const Block& inner : each->blocks) {
                if (&inner != each->blocks.data() && !inner.empty()) append(text_, indent, "else\n");
                write(inner, indent + "    ");
            }
        }
    }

    std::string text_;
    std::unordered_map<Value, std::size_t> values_;
    std::unordered_map<const Variable*, std::size_t> variables_;
};

}  // namespace

std::string_view to_string(Type type) {
    static constexpr std::array names = {"none",  "bool",      "i8",        "u8",       "i16", "u16",
                                         "i32",   "u32",       "i64",       "u64",      "f32", "f64",
                                         "array", "texel_f32", "texel_i32", "texel_u32"};
    static_assert(names.size() == static_cast<std::size_t>(Type::texel_u32) + 1);
    return names[static_cast<std::size_t>(type)];
}

std::string_view to_string(Op op) {
    // clang-format off
    static constexpr std::array names = {
        "constant", "argument", "uniform", "array", "index",
        "add", "subtract", "multiply", "divide", "remainder", "negate", "absolute", "floor", "trunc", "sqrt", "fma",
        "keep", "minimum", "maximum", "high_product", "bit_and", "bit_or", "bit_xor", "bit_not", "shift_left",
        "shift_right", "less", "less_equal", "equal", "select", "convert", "bitcast", "low_word", "high_word",
        "of_words", "apply", "native", "size", "extent", "read", "element", "fetch", "channel", "result_of",
        "load", "store", "clear", "call", "branch", "loop", "region", "leave", "turn", "check", "print", "output",
        "memory_load", "memory_store", "atomic", "barrier"};
    // clang-format on
    static_assert(names.size() == static_cast<std::size_t>(Op::barrier) + 1);
    return names[static_cast<std::size_t>(op)];
}

std::string dump(const Function& function) { return Dumper().run(function); }

}  // namespace fragpu::compiler::ir
