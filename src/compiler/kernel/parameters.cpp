#include "compiler/kernel/parameters.hpp"

#include <algorithm>

#include <fragpu/shape.hpp>

#include "compiler/syntax/cursor.hpp"

namespace fragpu::compiler {
namespace {

/// list      = [parameter {"," parameter} [","]]
/// parameter = {"const" | "wrap" | "clamp"} type name {"[" [name | number] "]"}
class ListParser {
public:
    explicit ListParser(const Source& source)
        : source_(source), tokens_(tokenize(source)), cursor_(source, tokens_) {
        refuse_strays(source, tokens_);
    }

    std::vector<Parameter> list() {
        while (!cursor_.at_end()) {
            parameters_.push_back(parameter());
            if (!cursor_.at_end() && !cursor_.accept(","))
                source_.fail_at(cursor_.peek().offset, "expected ',' after '", parameters_.back().name, "'");
        }
        for (const Token* extent : extent_names_) {
            const Parameter* same = find(extent->text);
            if (same != nullptr && (same->is_array() || same->type != "int"))
                source_.fail_at(extent->offset, "an extent is an int, but there is '", to_string(*same), "'");
        }
        return parameters_;
    }

private:
    const Parameter* find(const std::string& name) const {
        const auto found =
            std::ranges::find_if(parameters_, [&](const Parameter& each) { return each.name == name; });
        return found == parameters_.end() ? nullptr : &*found;
    }

    const Token& word(std::string_view what) {
        if (!cursor_.peek().is_name())
            source_.fail_at(cursor_.peek().offset, "expected ", what, ", as in 'float a, float x[]'");
        return cursor_.take();
    }

    Parameter parameter() {
        Parameter result;
        const std::size_t start = cursor_.peek().offset;
        bool constant = cursor_.accept("const");
        result.edge = cursor_.accept("wrap")    ? Edge::wrap
                      : cursor_.accept("clamp") ? Edge::clamp
                                                : Edge::zero;
        constant = constant || cursor_.accept("const");
        if (cursor_.peek() == "wrap" || cursor_.peek() == "clamp")
            source_.fail_at(cursor_.peek().offset, "an array has one edge mode");

        const Token& type = word("a type");
        const Token& name = word("a name after the type");
        result.type = type.text;
        result.name = name.text;
        while (cursor_.peek() == "[") {
            if (result.rank() == Shape::max_rank)
                source_.fail_at(cursor_.peek().offset, "an array has at most 4 axes");
            result.extents.push_back(extent());
        }
        if (result.rank() > 0) {
            result.element = element_type(type);
            result.value_type = type_named(type.text).value_or(value_type_of(*result.element));
        } else {
            result.is_const = constant;
            result.value_type = value_type(type);
            if (result.edge != Edge::zero) source_.fail_at(start, "only an array has an edge mode");
        }
        // As qualifiers these are never followed by a bracket, so a read can be told from them.
        if (!result.is_array() || (name != "in" && name != "out")) check_name(name);
        if (find(name.text) != nullptr)
            source_.fail_at(name.offset, "there is already a parameter called '", name.text, "'");
        return result;
    }

    std::string extent() {
        cursor_.take();
        if (cursor_.accept("]")) return "";
        const Token& token = cursor_.take();
        const auto number = integer_value(token);
        if ((!token.is_name() && !number) || !cursor_.accept("]"))
            source_.fail_at(token.offset, "between an array's brackets there is a name, a number or nothing");
        if (number) return concat(*number);
        check_name(token);
        extent_names_.push_back(&token);
        return token.text;
    }

    ElementType element_type(const Token& token) const {
        if (const auto type = element_type_named(token.text)) return *type;
        source_.fail_at(token.offset, "an array cannot hold '", token.text,
                        "'; it holds float, vec2, vec4, int, uint, uint8, rgba8, double, f64, int8, int16, "
                        "uint16, int64, uint64, half, complex or dcomplex");
    }

    Type value_type(const Token& token) const {
        const std::optional<Type> type = type_named(token.text);
        if (type && type->is_pair()) return numbers(type->scalar, 2);
        if (type && (!type->is_matrix() || type->rows == type->columns)) return *type;
        source_.fail_at(token.offset, "'", token.text,
                        "' is not a GLSL scalar, vector or square matrix type");
    }

    void check_name(const Token& name) const {
        if (is_keyword(name.text) || name == "gpu" || name == "defined")
            source_.fail_at(name.offset, "'", name.text, "' is a keyword, so it cannot name a parameter");
        for (const std::string_view prefix : {"fragpu_", "gl_", "GL_", "__"}) {
            if (name.text.starts_with(prefix))
                source_.fail_at(name.offset, "names that start with '", prefix, "' are reserved");
        }
    }

    const Source& source_;
    Tokens tokens_;
    Cursor cursor_;
    std::vector<Parameter> parameters_;
    std::vector<const Token*> extent_names_;
};

}  // namespace

std::vector<Parameter> parse_parameters(const Source& source) { return ListParser(source).list(); }

Type Parameter::type_in_kernel() const {
    return value_type.rows == 2 ? type_named(type).value_or(value_type) : value_type;
}

std::string to_string(const Parameter& parameter) {
    std::string text = parameter.is_const ? "const " : "";
    if (parameter.edge != Edge::zero) text += parameter.edge == Edge::wrap ? "wrap " : "clamp ";
    append(text, parameter.type, ' ', parameter.name);
    for (const std::string& extent : parameter.extents) append(text, '[', extent, ']');
    return text;
}

}  // namespace fragpu::compiler
