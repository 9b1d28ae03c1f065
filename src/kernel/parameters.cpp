#include "kernel/parameters.hpp"

#include <algorithm>

#include <fragpu/shape.hpp>

#include "kernel/token.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

/// list      = [parameter {"," parameter} [","]]
/// parameter = {"const" | "wrap" | "clamp"} type name {"[" "]"}
class Parser {
public:
    explicit Parser(const Source& source) : source_(source), tokens_(tokenize(source)) {
        refuse_strays(source, tokens_);
        tokens_.push_back({.kind = Token::Kind::punctuation, .text = "", .offset = source.text().size()});
    }

    std::vector<Parameter> list() {
        std::vector<Parameter> parameters;
        while (!at_end()) {
            const Parameter next = parameter();
            if (std::ranges::find(parameters, next.name, &Parameter::name) != parameters.end()) {
                source_.fail_at(next.offset, "there is already a parameter called '", next.name, "'");
            }
            parameters.push_back(next);
            if (!at_end() && !accept(","))
                source_.fail_at(peek().offset, "expected ',' after '", next.name, "'");
        }
        return parameters;
    }

private:
    const Token& peek() const { return tokens_[at_]; }
    bool at_end() const { return at_ + 1 == tokens_.size(); }

    bool accept(std::string_view text) {
        if (peek() != text) return false;
        ++at_;
        return true;
    }

    const Token& word(std::string_view what) {
        if (!peek().is_name())
            source_.fail_at(peek().offset, "expected ", what, ", as in 'float a, float x[]'");
        return tokens_[at_++];
    }

    Parameter parameter() {
        Parameter result;
        const std::size_t start = peek().offset;
        bool constant = accept("const");
        if (accept("wrap")) {
            result.edge = Edge::wrap;
        } else if (accept("clamp")) {
            result.edge = Edge::clamp;
        }
        constant = constant || accept("const");
        if (peek() == "wrap" || peek() == "clamp")
            source_.fail_at(peek().offset, "an array has one edge mode");

        const Token& type = word("a type");
        const Token& name = word("a name after the type");
        result.type_name = type.text;
        result.name = name.text;
        result.offset = name.offset;
        result.rank = brackets();
        if (result.rank > 0) {
            result.kind = Parameter::Kind::array;
            result.element_type = element_type(type);
        } else {
            result.kind = constant ? Parameter::Kind::constant : Parameter::Kind::uniform;
            result.value_type = value_type(type);
            if (result.edge != Edge::zero) source_.fail_at(start, "only an array has an edge mode");
        }
        check_name(result);
        return result;
    }

    std::size_t brackets() {
        std::size_t rank = 0;
        for (; peek() == "["; ++rank) {
            if (rank == Shape::max_rank) source_.fail_at(peek().offset, "an array has at most 4 axes");
            ++at_;
            if (!accept("]")) source_.fail_at(peek().offset, "expected ']': extents come from the argument");
        }
        return rank;
    }

    ElementType element_type(const Token& token) const {
        if (const auto type = element_type_named(token.text)) return *type;
        source_.fail_at(token.offset, "an array cannot hold '", token.text,
                        "'; it holds float, vec2, vec4, int, uint, uint8, rgba8, double or f64");
    }

    ValueType value_type(const Token& token) const {
        if (const auto type = value_type_named(token.text)) return *type;
        source_.fail_at(token.offset, "'", token.text,
                        "' is not a GLSL scalar, vector or square matrix type");
    }

    void check_name(const Parameter& parameter) const {
        const std::string& name = parameter.name;
        // As qualifiers these are never followed by a bracket, so an accessor can be told from them.
        const bool harmless = parameter.is_array() && (name == "in" || name == "out");
        const bool ours = name == "gpu" || name == "size_of" || name == "extent_of" || name == "defined";
        if ((is_keyword(name) && !harmless) || ours) {
            source_.fail_at(parameter.offset, "'", name, "' is a keyword, so it cannot name a parameter");
        }
        for (const std::string_view prefix : {"fragpu_", "gl_", "GL_", "__"}) {
            if (name.starts_with(prefix)) {
                source_.fail_at(parameter.offset, "names that start with '", prefix, "' are reserved");
            }
        }
    }

    const Source& source_;
    Tokens tokens_;  // The last one marks the end.
    std::size_t at_ = 0;
};

}  // namespace

std::vector<Parameter> parse_parameters(const Source& source) { return Parser(source).list(); }

std::string to_string(const Parameter& parameter) {
    std::string text;
    if (parameter.kind == Parameter::Kind::constant) text += "const ";
    if (parameter.edge != Edge::zero) text += parameter.edge == Edge::wrap ? "wrap " : "clamp ";
    append(text, parameter.type_name, ' ', parameter.name);
    for (std::size_t axis = 0; axis < parameter.rank; ++axis) text += "[]";
    return text;
}

}  // namespace fragpu::kernel
