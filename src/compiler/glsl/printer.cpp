#include "compiler/glsl/printer.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <unordered_map>

#include "compiler/ir/dump.hpp"
#include "compiler/ir/validate.hpp"
#include "compiler/passes/pack_rows.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/split_long_rows.hpp"
#include "runtime_shaders.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;

/// A name that no driver reserves, with as much of the user's as helps a reader.
std::string safe_name(std::string_view prefix, std::size_t number, std::string_view name) {
    constexpr std::size_t longest = 32;
    std::string text = concat(prefix, number, name.empty() ? "" : "_");
    for (const char letter : name.substr(0, longest)) {
        if (letter != '_' || text.back() != '_') text += letter;
    }
    return text;
}

std::string word_text(std::uint64_t bits) { return concat(static_cast<std::uint32_t>(bits), 'u'); }
std::string words_text(std::uint64_t bits) {
    return concat("uvec2(", word_text(bits), ", ", word_text(bits >> 32U), ')');
}

/// A double is given as its words, because NVIDIA misreads its digits. So is a float at either end of the
/// range: ANGLE makes an infinity of the greatest. Test: FloatArithmetic.KeepsTheEndsOfTheRange.
std::string constant_text(ir::Type type, std::uint64_t bits) {
    const auto whole = static_cast<std::int64_t>(bits);
    const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    switch (type) {
        case ir::Type::boolean: return bits != 0 ? "true" : "false";
        case ir::Type::i32:
            return whole == INT32_MIN ? "(-2147483647 - 1)"
                   : whole < 0        ? concat('(', whole, ')')
                                      : concat(whole);
        case ir::Type::f64: return words_text(bits);
        case ir::Type::f32: {
            const bool is_plain = std::abs(single) > FLT_MIN && std::abs(single) < FLT_MAX;
            if (bits != 0 && !is_plain) return concat("uintBitsToFloat(", word_text(bits), ')');
            std::string text = concat(single);
            if (text.find_first_of(".e") == std::string::npos) text += ".0";
            return single < 0 ? concat('(', text, ')') : text;
        }
        default: return word_text(bits);
    }
}

/// Drivers give each element of an array a whole vector, so a long table has four words in each.
bool is_packed(const ir::Variable& table) { return table.type != ir::Type::f64 && table.length > 64; }

std::string_view symbol_of(const ir::Instruction& operation) {
    const bool is_logical = operation.type == ir::Type::boolean;
    switch (operation.op) {
        case Op::add: return "+";
        case Op::subtract:
        case Op::negate: return "-";
        case Op::multiply: return "*";
        case Op::divide: return "/";
        case Op::remainder: return "%";
        case Op::bit_and: return is_logical ? "&&" : "&";
        case Op::bit_or: return is_logical ? "||" : "|";
        case Op::bit_xor: return is_logical ? "!=" : "^";
        case Op::bit_not: return is_logical ? "!" : "~";
        case Op::shift_left: return "<<";
        case Op::shift_right: return ">>";
        case Op::less: return "<";
        case Op::less_equal: return "<=";
        case Op::equal: return "==";
        default: return "";
    }
}

/// Whether the driver would only evaluate that operand on a branch. Such an operand gets a name instead,
/// since SwiftShader takes twice as long to compile a loop for each branch in it.
bool is_lazy(const ir::Instruction& user, std::size_t operand) {
    return operand > 0 && (user.op == Op::select || (user.type == ir::Type::boolean &&
                                                     (user.op == Op::bit_and || user.op == Op::bit_or)));
}

/// `precise` reaches a condition, an output or a call's argument only through a variable. Mesa makes a branch
/// of `?:`, `&&` and `||` too. Tests: ExactReals/0.ChoicesKeepANaNUnlessTheyAreCs,
/// FloatArithmetic.IsNeverRearranged.
bool stops_precise(const ir::Instruction& user) {
    return user.op == Op::output || user.op == Op::apply || user.op == Op::keep || is_lazy(user, 1);
}

/// A row of bools or of doubles is an array of their words. Zink (Mesa 22.3) makes invalid SPIR-V of an array
/// of bools, and NVIDIA (580) loses values in one of doubles. Test: Drivers.ALocalArrayKeepsItsDoubles.
bool holds_words(const ir::Variable& variable) {
    return (variable.type == ir::Type::boolean || variable.type == ir::Type::f64) && variable.length > 0 &&
           variable.table.empty();
}

}  // namespace

/// A value that is used once, in its own block, is written where it is used. Any other gets a name.
class FunctionPrinter {
public:
    FunctionPrinter(Printer& printer, FloatOrder order, bool plain_integers = false)
        : printer_(printer), order_(order), plain_integers_(plain_integers) {}

    std::string print(const ir::Function& function, std::string_view name) {
        validate(function);
        picks_components_ = printer_.target_.picked_choices && printer_.style_.soft_doubles &&
                            std::ranges::count(function.parameters, ir::Type::f64) > 0;
        count_uses(function.body);
        for (const Value result : function.results) uses_[result].count += 2;
        write(function.body, "    ");
        if (!function.results.empty()) append(body_, "    return ", text(function.results[0]), ";\n");

        std::vector<std::string> parameters;
        for (const ir::Type type : function.parameters)
            parameters.push_back(concat(printer_.type_name(type), " p", parameters.size()));
        const ir::Type result = function.results.empty() ? ir::Type::none : function.results[0]->type;
        return concat(printer_.type_name(result), ' ', name, '(', join(parameters), ") {\n", declarations_,
                      body_, "}\n");
    }

private:
    struct Uses {
        int count = 0;  // One that needs a name counts double.
        const ir::Block* block = nullptr;
    };

    void count_uses(const ir::Block& block) {
        for (const ir::Instruction* each : block) {
            uses_[each].block = &block;
            for (std::size_t at = 0; at < each->operands.size(); ++at) {
                Uses& uses = uses_[each->operands[at]];
                const bool needs_precise =
                    is_precise(each->operands[at]->type) &&
                    (stops_precise(*each) || (is_pure(each->op) && !is_precise(each->type)));
                const bool needs_name =
                    uses.block != &block || is_lazy(*each, at) || each->op == Op::branch || needs_precise;
                uses.count += needs_name ? 2 : 1;
            }
            for (const ir::Block& inner : each->blocks) count_uses(inner);
        }
    }

    void write(const ir::Block& block, const std::string& indent) {
        for (const ir::Instruction* each : block) {
            const auto line = [&](const auto&... parts) { append(body_, indent, parts..., '\n'); };
            if (each->op == Op::branch) {
                line("if (", text(each->operands[0]), ") {");
                write(each->blocks[0], indent + "    ");
                if (!each->blocks[1].empty()) line("} else {");
                write(each->blocks[1], indent + "    ");
                line('}');
            } else if (each->op == Op::loop) {
                line("while (true) {");
                write(each->blocks[0], indent + "    ");
                line('}');
            } else if (each->op == Op::leave) {
                line("break;");
            } else if (each->op == Op::store && holds_words(*each->variable)) {
                line(cell(*each), " = ", words_of(each->operands[0]), ';');
            } else if (each->op == Op::store || each->op == Op::output) {
                const std::string place = each->op == Op::store ? cell(*each) : printer_.binding(*each, "");
                line(place, " = ", bare(text(each->operands[0])), ';');
            } else if (each->type == ir::Type::none) {
                line(expression_of(*each), ';');
            } else {
                write_value(*each, indent);
            }
        }
    }

    void write_value(const ir::Instruction& value, const std::string& indent) {
        constexpr std::size_t longest_inlined = 60;
        std::string expression = expression_of(value);
        const bool is_plain = value.op == Op::channel;
        if (is_plain || (uses_[&value].count == 1 && is_pure(value.op) && !is_texel(value.type) &&
                         expression.size() <= longest_inlined)) {
            texts_[&value] = std::move(expression);
            return;
        }
        const std::string& name = texts_[&value] =
            safe_name("t", ++names_, value.variable ? value.variable->name : "");
        append(body_, indent, declared(value.type), ' ', name, " = ", bare(expression), ";\n");
    }

    bool is_precise(ir::Type type) const {
        return order_ == FloatOrder::precise && !is_texel(type) && (is_real(type) || !plain_integers_);
    }

    std::string declared(ir::Type type) const {
        const std::string_view qualifier =
            is_texel(type)     ? (printer_.style_.precision != Precision::high ? "highp " : "")
            : is_precise(type) ? "precise "
                               : "";
        return concat(qualifier, printer_.type_name(type));
    }

    /// Without the brackets round the whole.
    static std::string_view bare(std::string_view expression) {
        return expression.starts_with('(') && expression.ends_with(')')
                   ? expression.substr(1, expression.size() - 2)
                   : expression;
    }

    std::string text(Value value) { return is_input(value->op) ? expression_of(*value) : texts_.at(value); }

    std::string list(const ir::Values& operands) {
        std::vector<std::string> arguments;
        for (const Value operand : operands) arguments.emplace_back(bare(text(operand)));
        return join(arguments);
    }

    std::string call(std::string_view function, const ir::Values& operands) {
        return concat(function, '(', list(operands), ')');
    }

    /// Makes a double of its words.
    std::string whole(ir::Type type, const std::string& words) const {
        return type == ir::Type::f64 && !printer_.style_.soft_doubles ? concat("packDouble2x32(", words, ')')
                                                                      : words;
    }

    std::string words_of(Value value) {
        if (value->type == ir::Type::boolean) return call("uint", {value});
        return printer_.style_.soft_doubles ? text(value) : call("unpackDouble2x32", {value});
    }

    std::string cell(const ir::Instruction& access) {
        const ir::Variable& variable = *access.variable;
        const std::string index =
            variable.length > 0 ? concat('[', bare(text(access.operands.back())), ']') : "";
        if (!variable.table.empty()) {
            printer_.kept_.push_back(access.variable);
            return table_entry(variable, text(access.operands.back()));
        }
        const bool is_joined =
            variable.vectors && !printer_.target_.slow_arrays && variable.type != ir::Type::f64;
        std::string& name = variables_[is_joined ? variable.vectors.get() : &variable];
        if (name.empty()) {
            name = safe_name("v", variables_.size(), is_joined ? variable.vectors->name : variable.name);
            append(declarations_, "    ", declaration(variable, name, is_joined), ";\n");
        }
        return is_joined ? concat(name, index, '.', "xyzw"[variable.component]) : name + index;
    }

    std::string table_entry(const ir::Variable& table, const std::string& index) {
        const std::string& name = printer_.name_of_table(table);
        if (is_packed(table)) printer_.need("word_of.glsl");
        const std::string bits =
            is_packed(table) ? concat("fragpu_word_of(", name, '[', index, " >> 2], ", bare(index), ')')
                             : concat(name, '[', bare(index), ']');
        if (table.type == ir::Type::f64) return whole(table.type, bits);
        return concat(table.type == ir::Type::f32 ? "uintBitsToFloat" : printer_.type_name(table.type), '(',
                      bits, ')');
    }

    /// A row has one more cell, for the stores that do nothing.
    std::string declaration(const ir::Variable& variable, const std::string& name, bool is_joined) const {
        if (variable.length == 0)
            return concat(declared(variable.type), ' ', name, " = ",
                          whole(variable.type, constant_text(variable.type, 0)));
        const std::string_view scalar = !holds_words(variable)           ? printer_.type_name(variable.type)
                                        : variable.type == ir::Type::f64 ? "uvec2"
                                                                         : "uint";
        const std::string type =
            !is_joined ? std::string(scalar)
                       : concat(scalar.substr(0, scalar == "float" ? 0 : 1), "vec", variable.width);
        return concat(order_ == FloatOrder::precise ? "precise " : "", type, ' ', name, '[',
                      variable.length + 1, ']');
    }

    std::string expression_of(const ir::Instruction& value) {
        const ir::Values& operands = value.operands;
        if (const std::string_view symbol = symbol_of(value); !symbol.empty()) {
            const std::string first = text(operands[0]);
            return operands.size() == 1 ? concat('(', symbol, first, ')')
                                        : concat('(', first, ' ', symbol, ' ', text(operands[1]), ')');
        }
        switch (value.op) {
            case Op::constant: return whole(value.type, constant_text(value.type, value.number));
            case Op::argument: return concat('p', value.number);
            case Op::load:
                if (!holds_words(*value.variable)) return cell(value);
                return value.type == ir::Type::f64 ? whole(value.type, cell(value))
                                                   : concat("bool(", cell(value), ')');
            case Op::select: return choice(value);
            case Op::absolute: return call("abs", operands);
            case Op::minimum: return call("min", operands);
            case Op::maximum: return call("max", operands);
            case Op::floor:
            case Op::trunc:
            case Op::sqrt:
            case Op::fma: return call(to_string(value.op), operands);
            case Op::keep: return kept(value);
            case Op::high_product:
                printer_.need("high_product.glsl");
                return call("fragpu_high_product", operands);
            case Op::convert: return call(printer_.type_name(value.type), operands);
            case Op::bitcast: return call(bitcast_name(value), operands);
            case Op::of_words: return whole(value.type, call("uvec2", operands));
            case Op::low_word:
            case Op::high_word: return concat(words_of(operands[0]), value.op == Op::low_word ? ".x" : ".y");
            case Op::apply: return call(printer_.name_of(*value.function), operands);
            case Op::native: return operands.empty() ? std::string(value.name) : call(value.name, operands);
            case Op::channel: return concat(text(operands[0]), '.', "xyzw"[value.number]);
            default:
                if (value.op >= Op::memory_load) return printer_.binding(value, list(operands));
                return whole(value.type,
                             printer_.binding(
                                 value, operands.size() == 2 ? std::string(bare(text(operands[1]))) : ""));
        }
    }

    /// Under the picked_choices workaround, functions of emulated doubles pick a component of a vector.
    std::string choice(const ir::Instruction& select) {
        const std::string condition = text(select.operands[0]);
        const std::string yes = text(select.operands[1]);
        const std::string no = text(select.operands[2]);
        const auto picked = [&](std::string_view vector, std::string_view word) {
            return concat(vector, '(', no, word, ", ", yes, word, ")[int(", condition, ")]");
        };
        switch (picks_components_ ? select.type : ir::Type::none) {
            case ir::Type::boolean: return picked("bvec2", "");
            case ir::Type::i32: return picked("ivec2", "");
            case ir::Type::u32: return picked("uvec2", "");
            case ir::Type::f64:
                return concat("uvec2(", picked("uvec2", ".x"), ", ", picked("uvec2", ".y"), ')');
            default: return concat('(', condition, " ? ", yes, " : ", no, ')');
        }
    }

    std::string kept(const ir::Instruction& keep) {
        const bool is_words = keep.type == ir::Type::f64 && printer_.style_.soft_doubles;
        if (is_words || (order_ == FloatOrder::precise && keep.number == 0)) return text(keep.operands[0]);
        printer_.need(keep.type == ir::Type::f32 ? "keep_float.glsl" : "keep_double.glsl");
        return call(keep.operands[0]->op == Op::keep ? "fragpu_keep_again" : "fragpu_keep", keep.operands);
    }

    static std::string_view bitcast_name(const ir::Instruction& cast) {
        if (cast.type == ir::Type::f32)
            return cast.operands[0]->type == ir::Type::i32 ? "intBitsToFloat" : "uintBitsToFloat";
        return cast.type == ir::Type::i32 ? "floatBitsToInt" : "floatBitsToUint";
    }

    Printer& printer_;
    FloatOrder order_;
    bool plain_integers_;
    bool picks_components_ = false;
    std::unordered_map<Value, Uses> uses_;
    std::unordered_map<Value, std::string> texts_;
    std::unordered_map<const ir::Variable*, std::string> variables_;
    std::size_t names_ = 0;
    std::string declarations_, body_;
};

std::string Printer::print(const ir::Function& function, std::string_view name) {
    ir::Function code = target_.slow_arrays ? split_long_rows(function) : function;
    if (!target_.software) code = pack_rows(code);
    if (target_.spelt_stores) code = spell_out_stores(code);
    if (style_.order != FloatOrder::free && target_.hidden_zeros) code = hide_zeros(code);
    if (style_.order == FloatOrder::fenced) code = fence_floats(code, style_.may_fuse);
    // Without `precise`, Mesa 22.3 makes `max(a, b) < c` of `a < c && b < c`, which drops a NaN.
    const Comparisons hidden{
        .equalities = target_.hidden_comparisons,
        .orderings = style_.order == FloatOrder::fenced ||
                     (style_.order == FloatOrder::precise && target_.hidden_comparisons)};
    if (hidden.equalities || hidden.orderings) code = hide_comparisons(code, hidden);
    if (target_.hidden_negations) code = hide_negations(code);
    if (style_.order == FloatOrder::precise && style_.may_fuse && !target_.software)
        code = fuse_products(code);
    return FunctionPrinter(*this, style_.order, target_.plain_integers).print(code, name);
}

std::string_view Printer::type_name(ir::Type type) const {
    switch (type) {
        case ir::Type::none: return "void";
        case ir::Type::boolean: return "bool";
        case ir::Type::i32: return "int";
        case ir::Type::u32: return "uint";
        case ir::Type::f32: return "float";
        case ir::Type::f64: return style_.soft_doubles ? "uvec2" : "double";
        case ir::Type::texel_f32: return "vec4";
        case ir::Type::texel_i32: return "ivec4";
        case ir::Type::texel_u32: return "uvec4";
        default:
            fail(Errc::compile_failed, "this is a bug in fragpu's compiler: GLSL has no ", to_string(type));
    }
}

std::string Printer::binding(const ir::Instruction& instruction, const std::string& /*index*/) {
    fail(Errc::compile_failed, "this is a bug in fragpu's compiler: '", to_string(instruction.op),
         "' cannot be printed");
}

/// The library fences what matters by itself, under any Math.
const std::string& Printer::name_of(const ir::Function& routine) {
    if (const auto known = routines_.find(&routine); known != routines_.end()) return known->second;
    const std::string& name = routines_[&routine] = safe_name("fragpu_f", routines_.size(), routine.name);
    const FloatOrder order = target_.has_precise() ? FloatOrder::precise : style_.order;
    ir::Function code =
        target_.hidden_comparisons ? hide_comparisons(routine, {.equalities = true}) : routine;
    if (target_.hidden_negations) code = hide_negations(code);
    if (order == FloatOrder::precise && !target_.software) code = fuse_products(code);
    const std::string definition = FunctionPrinter(*this, order).print(code, name);
    append(support_, definition, '\n');
    return name;
}

/// Entries are stored as their bits, since not every compiler takes a bit cast for a constant.
const std::string& Printer::name_of_table(const ir::Variable& table) {
    std::string& name = tables_[&table];
    if (!name.empty()) return name;
    name = safe_name("fragpu_c", tables_.size(), table.name);
    const std::size_t width = is_packed(table) ? 4 : 1;
    const std::string_view type = table.type == ir::Type::f64 ? "uvec2" : is_packed(table) ? "uvec4" : "uint";
    std::vector<std::string> entries;
    for (std::size_t first = 0; first < table.length; first += width) {
        std::vector<std::string> words;
        for (std::size_t at = first; at < first + width; ++at)
            words.push_back(word_text(at < table.length ? table.table[at] : 0));
        if (table.type == ir::Type::f64) words.push_back(word_text(table.table[first] >> 32U));
        entries.push_back(concat(first % 8 == 0 ? "\n    " : "",
                                 words.size() > 1 ? concat(type, '(', join(words), ')') : words[0]));
    }
    append(support_, "const ", type, ' ', name, '[', entries.size(), "] = ", type, "[](", join(entries),
           ");\n\n");
    return name;
}

void Printer::need(std::string_view runtime_file) {
    if (files_.insert(runtime_file).second) append(support_, runtime::shader_file(runtime_file), '\n');
}

}  // namespace fragpu::compiler
