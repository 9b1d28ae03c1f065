// The part of a declaration around one name.
#include <algorithm>
#include <iterator>
#include <utility>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// A parameter that is declared as an array is a pointer to its first element.
void decay(NamedType& array) {
    const Type element = *array.type.element;
    const std::size_t length = array.spelling.rfind('[');
    const bool is_typedef = length == std::string::npos;
    array.spelling = (is_typedef ? to_string(unqualified(element)) : array.spelling.substr(0, length)) + '*';
    array.type = pointer_to(element);
}

}  // namespace

/// Its name may be missing.
Declarator Parser::declarator(const Specifiers& given) {
    Declarator result{.offset = here(), .named = given.named, .attributes = given.attributes};
    std::vector<Derivation> steps;
    derivations(result, steps);
    attributes(result.attributes);
    Type& type = result.named.type;
    if (result.attributes.lanes != 0) {
        if (!type.is_scalar() || type.scalar == ir::Type::boolean)
            context_.fail_at(result.offset, "there are no vectors of ", in_quotes(type));
        type.length = result.attributes.lanes;
    }
    for (Derivation& step : steps) derive(result, step);
    context_.check_limit(result.offset, depth_of(type), limits::nesting, "levels in one type");
    context_.count_node(result.offset);
    return result;
}

/// Appends the steps in the order in which they apply to the type of the specifiers: the stars, the suffixes
/// from the last, and then what is in brackets.
void Parser::derivations(Declarator& result, std::vector<Derivation>& steps) {
    const auto add_step = [this](std::vector<Derivation>& to, Type::Kind kind) -> Derivation& {
        context_.check_limit(here(), to.size() + 1, limits::nesting, "levels in one type");
        to.emplace_back().shape.kind = kind;
        to.back().offset = cursor_.take().offset;
        return to.back();
    };
    attributes(result.attributes);
    while (cursor_.peek() == "*") {
        Derivation& step = add_step(steps, Type::Kind::pointer);
        do {
            attributes(result.attributes);
        } while (qualifier(step.shape));
    }

    std::vector<Derivation> inner;
    if (cursor_.peek() == "(" && cursor_.peek(1) != ")" && !starts_type(1)) {
        const Level level = deeper();
        cursor_.take();
        derivations(result, inner);
        cursor_.expect(")");
    } else if (is_identifier(cursor_.peek())) {
        result.name = &cursor_.take();
        result.offset = result.name->offset;
    }

    std::vector<Derivation> suffixes;
    while (cursor_.peek() == "[" || cursor_.peek() == "(") {
        const Level level = deeper();
        if (cursor_.peek() == "[") {
            array_length(add_step(suffixes, Type::Kind::array));
        } else {
            Derivation& step = add_step(suffixes, Type::Kind::nothing);
            step.parameters = parameter_list();
        }
    }
    std::move(suffixes.rbegin(), suffixes.rend(), std::back_inserter(steps));
    std::ranges::move(inner, std::back_inserter(steps));
}

/// After the `[`.
void Parser::array_length(Derivation& step) {
    // A parameter may have these here. None changes what it does.
    Type ignored;
    while (qualifier(ignored) || accept(Keyword::static_)) {
    }
    if (cursor_.accept("]")) return;
    const std::size_t offset = here();
    const Operand length = value_of(context_, assignment());
    if (!is_integral_scalar(length->type))
        context_.fail_at(offset, "an array's length is an integer, not ", in_quotes(length->type));
    if (!length.is_number())
        context_.fail_at(offset, "OpenCL C has no arrays of variable length; this needs to be a constant");
    if (length->number == 0 || (is_signed(length->type.scalar) && length->number > INT64_MAX))
        context_.fail_at(offset, "an array's length is at least 1, not ",
                         static_cast<std::int64_t>(length->number));
    step.length = length->number;
    cursor_.expect("]");
}

/// After the `(`.
std::vector<Declarator> Parser::parameter_list() {
    std::vector<Declarator> parameters;
    if (cursor_.accept(")")) return parameters;
    do {
        if (cursor_.peek().text.starts_with('.'))
            context_.fail_at(here(), "OpenCL C has no functions with a variable number of arguments");
        const Specifiers given = specifiers();
        Declarator& parameter = parameters.emplace_back(declarator(given));
        if (given.storage != Keyword::none)
            context_.fail_at(parameter.offset, "a parameter has no storage class");
        if (parameter.is_function)
            context_.fail_at(parameter.offset, "OpenCL C has no pointers to functions");
        Type& type = parameter.named.type;
        if (is_void(type) && parameter.name == nullptr && parameters.size() == 1 && cursor_.accept(")"))
            return {};
        if (is_void(type)) context_.fail_at(parameter.offset, "a parameter cannot be 'void'");
        if (type.is_array()) decay(parameter.named);
        if (type.space != Space::private_memory) {
            context_.fail_at(parameter.offset, "a parameter is private, and only what it points to can be ",
                             to_string(type.space));
        }
    } while (cursor_.accept(","));
    cursor_.expect(")");
    return parameters;
}

void Parser::derive(Declarator& result, Derivation& step) {
    Type& type = result.named.type;
    if (result.is_function) {
        context_.fail_at(step.offset, step.shape.is_pointer() ? "OpenCL C has no pointers to functions"
                                                              : "a function cannot be part of another type");
    }
    context_.check_limit(step.offset, depth_of(type), limits::nesting, "levels in one type");
    if (is_void(step.shape)) {
        if (type.is_array()) context_.fail_at(step.offset, "a function cannot return an array");
        result.is_function = true;
        result.parameters = std::move(step.parameters);
        return;
    }
    type = step.shape.is_pointer() ? qualified(pointer_to(type), step.shape)
                                   : array_of(context_, step.offset, type, step.length);
    result.named.spelling += type.is_pointer() ? "*" : concat('[', step.length, ']');
    result.named.is_address_sized = false;
}

}  // namespace fragpu::compiler::clc::checker
