#include "cli/promote.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

// Lists of words, with a space on each side of every word.
constexpr std::string_view float_functions =
    " sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 radians degrees ";
constexpr std::string_view real_functions =
    " sqrt inversesqrt floor ceil trunc round roundEven fract mod mix step smoothstep fma isnan isinf"
    " length distance dot cross normalize reflect refract ";
constexpr std::string_view number_functions = " abs sign min max clamp idiv irem imod ";
constexpr std::string_view random_functions = " random_bits random_uniform random_normal ";
constexpr std::array<std::string_view, 11> loosest_first{
    " || ", " ^^ ", " && ", " | ", " ^ ", " & ", " == != ", " < > <= >= ", " << >> ", " + - ", " * / % "};

bool among(std::string_view list, std::string_view word) {
    return list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

/// The tokens from `first` to `last`, which form an expression.
struct Operand {
    std::size_t first;
    std::size_t last;
    GlslType type;
};

class Promoter {
public:
    Promoter(std::string_view expression, std::vector<Token>& tokens, const std::vector<Parameter>& names,
             Scalar real)
        : expression_(expression), tokens_(tokens), names_(names), real_(real) {}

    GlslType whole() {
        const GlslType type = conditional().type;
        if (tokens_[next_].kind != Token::Kind::end) expected("an operator");
        return type;
    }

private:
    Operand conditional() {
        const Nesting nesting(*this);
        const Operand condition = binary(0);
        if (!accept("?")) return condition;
        const Operand chosen = conditional();
        expect(":");
        std::array choices{chosen, conditional()};
        return since(condition.first, unify(choices, Scalar::boolean));
    }

    Operand binary(std::size_t level) {
        if (level == loosest_first.size()) return unary();
        Operand left = binary(level + 1);
        while (among(loosest_first[level], tokens_[next_].text)) {
            const std::size_t symbol = next_++;
            std::array sides{left, binary(level + 1)};
            left = since(left.first, combine(symbol, sides));
        }
        return left;
    }

    GlslType combine(std::size_t symbol, std::span<Operand, 2> sides) {
        const std::string& text = tokens_[symbol].text;
        if (among(" || ^^ && ", text)) return {Scalar::boolean};
        if (among(" << >> ", text)) return sides[0].type;
        if (!among(" == != < > <= >= ", text)) return unify(sides, Scalar::int32);
        const auto is_bool = [](const Operand& side) { return side.type.scalar == Scalar::boolean; };
        // Converting a bool here would make `0 < x < 1` compile, and not as it reads.
        if (!is_bool(sides[0]) && !is_bool(sides[1])) unify(sides, Scalar::int32);
        return {Scalar::boolean};
    }

    Operand unary() {
        const std::size_t first = next_;
        while (among(" + - ! ~ ", tokens_[next_].text)) ++next_;
        GlslType type = primary().type;
        while (true) {
            if (accept(".")) {
                if (tokens_[next_].kind != Token::Kind::name) expected("components, such as x or xy");
                type.width = std::min<std::size_t>(tokens_[next_++].text.size(), 4);
            } else if (accept("[")) {
                conditional();
                expect("]");
                type.width = 1;
            } else {
                return since(first, type);
            }
        }
    }

    Operand primary() {
        const std::size_t first = next_;
        if (accept("(")) {
            const GlslType type = conditional().type;
            expect(")");
            return since(first, type);
        }
        const Token::Kind kind = tokens_[first].kind;
        if (kind != Token::Kind::number && kind != Token::Kind::name) expected("a value");
        ++next_;
        if (kind == Token::Kind::number) return since(first, literal(first));
        const GlslType type = accept("(") ? call(first) : variable(first);
        return since(first, type);
    }

    GlslType literal(std::size_t at) {
        const std::string& text = tokens_[at].text;
        if (text.ends_with('u') || text.ends_with('U')) return {Scalar::uint32};
        if (text.starts_with("0x") || text.starts_with("0X")) return {Scalar::int32};
        if (text.ends_with("lf") || text.ends_with("LF")) return {Scalar::float64};
        if (text.ends_with('f') || text.ends_with('F')) return {Scalar::float32};
        if (text.find_first_of(".eE") != std::string::npos) {
            if (real_ == Scalar::float64) tokens_[at].after = "lf";
            return {real_};
        }
        if (!fits<std::int32_t>(std::strtod(text.c_str(), nullptr))) {
            refuse(at, concat(text, " does not fit in int; write ", text, ".0 or ", text, 'u'));
        }
        return {Scalar::int32};
    }

    GlslType variable(std::size_t at) const {
        const std::string& name = tokens_[at].text;
        if (name == "true" || name == "false") return {Scalar::boolean};
        if (name == "gpu" && is_measured(at)) return {};
        const Parameter* const parameter = find(name);
        if (parameter == nullptr) {
            refuse(at,
                   concat("'", name, "' is not declared; give it as an argument, such as ", name, "=1.0"));
        }
        if (parameter->element && !is_measured(at)) {
            const char* const index = parameter->extents.empty() ? "(0)" : "(i)";
            refuse(at, concat("'", name, "' is an array; read an element with ", name, index));
        }
        return parameter->type;
    }

    bool is_measured(std::size_t at) const {
        return at >= 2 && among(" size_of extent_of ", tokens_[at - 2].text);
    }

    GlslType call(std::size_t at) {
        const std::string& name = tokens_[at].text;
        const Scalar outer_real = real_;
        if (among(float_functions, name) && find(name) == nullptr) real_ = Scalar::float32;
        std::vector<Operand> arguments;
        if (!accept(")")) {
            do {
                arguments.push_back(conditional());
            } while (accept(","));
            expect(")");
        }
        real_ = outer_real;
        const Parameter* const parameter = find(name);
        return parameter != nullptr ? element(at, *parameter, arguments) : function(at, arguments);
    }

    GlslType element(std::size_t at, const Parameter& array, std::span<Operand> indices) {
        if (!array.element)
            refuse(at, concat("'", array.name, "' is a number, not an array; drop the index"));
        for (Operand& index : indices) {
            if (index.type.real()) refuse(index.first, "an index is an integer; convert it with int()");
            convert(index, Scalar::int32);
        }
        // As in C, a byte takes part in arithmetic as an int, so that a difference can be negative.
        Operand value = since(at, array.type);
        if (array.element == ElementType::uint8) convert(value, Scalar::int32);
        return value.type;
    }

    GlslType function(std::size_t at, std::span<Operand> arguments) {
        const std::string& name = tokens_[at].text;
        if (among(" size_of extent_of ", name)) return {Scalar::int32};
        if (among(number_functions, name)) return unify(arguments, Scalar::int32);
        if (among(random_functions, name)) return random_number(at, arguments);
        if (among(float_functions, name)) {
            const GlslType type = unify(arguments, Scalar::float32);
            if (type.scalar != Scalar::float64) return type;
            refuse(at,
                   concat("GLSL has no ", name, "() of a double; convert with float(), or read the arrays ",
                          "as floats with the prefix float:"));
        }
        if (!among(real_functions, name)) return glsl_type_named(name);

        const bool has_real = std::ranges::any_of(arguments, [](const Operand& x) { return x.type.real(); });
        const bool selects =
            name == "mix" && arguments.size() == 3 && arguments[2].type.scalar == Scalar::boolean;
        GlslType type = unify(selects ? arguments.first(2) : arguments, has_real ? Scalar::float32 : real_);
        if (among(" length distance dot ", name)) type.width = 1;
        if (among(" isnan isinf ", name)) type.scalar = Scalar::boolean;
        return type;
    }

    GlslType random_number(std::size_t at, std::span<Operand> arguments) {
        const std::string& name = tokens_[at].text;
        if (arguments.size() != 3)
            refuse(at, concat(name, "() takes a seed, an index and a draw, as in ", name, "(7, i, 0)"));
        for (Operand& argument : arguments) {
            if (argument.type.real())
                refuse(argument.first, concat(name, "() takes integers; convert this with int()"));
            // A seed of two words is a uvec2, and seed=1,2 declares an ivec2.
            if (argument.type != GlslType{Scalar::int32}) convert(argument, Scalar::uint32);
        }
        return {name == "random_bits" ? Scalar::uint32 : Scalar::float32};
    }

    /// Converts the operands to the latest kind among them, and to `least` at least.
    GlslType unify(std::span<Operand> operands, Scalar least) {
        GlslType common{least};
        for (const Operand& operand : operands) {
            common = {std::max(common.scalar, operand.type.scalar),
                      std::max(common.width, operand.type.width)};
        }
        if (!common.known()) return {};
        for (Operand& operand : operands) convert(operand, common.scalar);
        return common;
    }

    void convert(Operand& operand, Scalar scalar) {
        if (!operand.type.known() || operand.type.scalar == scalar) return;
        operand.type.scalar = scalar;
        tokens_[operand.first].before.insert(0, name_of(operand.type) + '(');
        tokens_[operand.last].after += ')';
    }

    const Parameter* find(const std::string& name) const {
        const auto found = std::ranges::find(names_, name, &Parameter::name);
        return found == names_.end() ? nullptr : &*found;
    }

    Operand since(std::size_t first, GlslType type) const { return {first, next_ - 1, type}; }

    bool accept(std::string_view symbol) {
        if (tokens_[next_].text != symbol) return false;
        ++next_;
        return true;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) expected(concat("'", symbol, "'"));
    }

    [[noreturn]] void expected(std::string_view what) const {
        const std::string& found = tokens_[next_].text;
        if (found == "**") refuse(next_, "GLSL has no **; write pow(x, y) or x * x");
        refuse(next_, concat("expected ", what, found.empty() ? "" : concat(", not '", found, "'")));
    }

    [[noreturn]] void refuse(std::size_t at, std::string_view message) const {
        fail(Errc::compile_failed, point_at(expression_, tokens_[at].offset, message));
    }

    /// Bounds the recursion, so that no expression overflows the stack.
    struct Nesting {
        explicit Nesting(Promoter& promoter) : depth(promoter.depth_) {
            if (++depth > 100) promoter.refuse(promoter.next_, "the expression is nested too deeply");
        }
        ~Nesting() { --depth; }
        int& depth;
    };

    std::string_view expression_;
    std::vector<Token>& tokens_;
    const std::vector<Parameter>& names_;
    Scalar real_;
    std::size_t next_ = 0;
    int depth_ = 0;
};

}  // namespace

GlslType promote(std::string_view expression, std::vector<Token>& tokens, const std::vector<Parameter>& names,
                 Scalar real) {
    return Promoter(expression, tokens, names, real).whole();
}

}  // namespace fragpu::cli
