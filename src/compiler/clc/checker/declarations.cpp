// Declarations of types and variables.
#include <utility>

#include "compiler/clc/checker/folding.hpp"
#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

Type variable_type(const Declarator& declared) {
    Type type = declared.type();
    if (declared.attributes.alignment > alignment_of(type))
        type.stated_alignment = declared.attributes.alignment;
    return type;
}

void check_has_size(const Context& context, const Token& name, const Type& type) {
    if (!is_complete(type))
        context.fail_at(name.offset, "'", name.text, "' cannot be ", in_quotes(type),
                        ", whose size is not known");
}

}  // namespace

/// Any declaration, or the definition of a function. `into` gets what gives private variables their values.
void Parser::declaration(Statements& into) {
    if (keyword() == Keyword::static_assertion) return static_assertion();
    const Specifiers given = specifiers();
    if (cursor_.accept(";")) return;
    do {
        const Declarator declared = declarator(given);
        if (declared.name == nullptr) cursor_.refuse("a name");
        if (given.storage == Keyword::typedef_) {
            declare_typedef(given, declared);
        } else if (declared.is_function) {
            Function& function = declare_function(given, declared);
            if (cursor_.peek() == "{") return define_function(function, declared);
        } else if (given.is_kernel || given.is_inline) {
            context_.fail_at(declared.offset, "only a function can be ",
                             given.is_kernel ? "a kernel" : "inline");
        } else if (symbols_.level() == 0 || given.storage == Keyword::extern_) {
            declare_constant(given, declared);
        } else {
            declare_variable(given, declared, into);
        }
    } while (cursor_.accept(","));
    cursor_.expect(";");
}

void Parser::static_assertion() {
    const std::size_t offset = cursor_.take().offset;
    cursor_.expect("(");
    const bool holds = integer_constant("an assertion")->number != 0;
    const std::string message = cursor_.accept(",") ? ": " + joined_strings() : "";
    if (!holds) context_.fail_at(offset, "this assertion fails", message);
    cursor_.expect(")");
    cursor_.expect(";");
}

void Parser::declare_typedef(const Specifiers& given, const Declarator& declared) {
    if (declared.is_function) context_.fail_at(declared.offset, "OpenCL C has no pointers to functions");
    const Token& name = *declared.name;
    NamedType alias = {declared.type(), name.text, declared.named.is_address_sized};
    if (const std::size_t alignment = declared.attributes.alignment) {
        alias.type = aligned_at_most(alias.type, alignment);
        alias.type.stated_alignment = alignment;
    }
    if (given.untagged != nullptr && alias.type.is_record()) given.untagged->name = name.text;
    const auto* const earlier = std::get_if<NamedType>(symbols_.find_in_this_scope(name.text));
    if (earlier == nullptr || !are_alike(pointer_to(earlier->type), pointer_to(alias.type)))
        declare(name, std::move(alias));
}

/// A variable at the program's scope, or a mention of one.
void Parser::declare_constant(const Specifiers& given, const Declarator& declared) {
    const Token& name = *declared.name;
    const std::size_t after_declarator = cursor_.place();
    try {
        check_supported_value(name.offset, declared.type());
        if (declared.type().space != Space::constant)
            context_.fail_at(name.offset, "a variable outside a function has to be __constant");
        Type type = variable_type(declared);
        Variable& variable = linker_.constant(name, type, given.storage == Keyword::static_);
        if (type.is_array()) type.length = variable.type.length;
        auto* const earlier = std::get_if<NamedVariable>(symbols_.find_in_this_scope(name.text));
        if (earlier != nullptr && earlier->variable == &variable) {
            earlier->type = type;
        } else {
            declare(name, NamedVariable{.variable = &variable, .type = type, .is_linked = true});
        }
        if (given.storage == Keyword::extern_ && (cursor_.peek() != "=" || symbols_.level() > 0)) return;
        if (variable.initial) context_.fail_at(name.offset, "'", name.text, "' is already defined");
        give_initial_value(name, variable);
    } catch (const LeftOut& left_out) {
        if (symbols_.level() > 0) throw;
        symbols_.add(name.text, Unusable{left_out.what()});
        is_evaluated_ = true;
        cursor_.go_to(after_declarator);
        while (!cursor_.at_end() && cursor_.peek() != "," && cursor_.peek() != ";") skip_brackets();
    }
}

void Parser::declare_variable(const Specifiers& given, const Declarator& declared, Statements& into) {
    const Token& name = *declared.name;
    const Space space = declared.type().space;
    Function& function = *body_.function;
    check_supported_value(name.offset, declared.type());
    if (space == Space::global)
        context_.fail_at(name.offset, "a variable cannot be __global, though what it points to can");
    if (given.storage == Keyword::static_ && space != Space::constant)
        context_.fail_at(name.offset, "a variable in a function cannot be static unless it is __constant");
    if (space == Space::local && (!function.is_kernel || symbols_.level() > 1))
        context_.fail_at(name.offset, "a __local variable belongs in the outermost block of a kernel");
    if (space == Space::local && cursor_.peek() == "=")
        context_.fail_at(here(), "a __local variable cannot have an initial value");

    Variable& variable = context_.new_variable(name.text, variable_type(declared), name.offset);
    declare(name, NamedVariable{.variable = &variable, .type = variable.type});
    if (space == Space::constant || cursor_.peek() == "=") give_initial_value(name, variable);
    check_has_size(context_, name, variable.type);
    if (space == Space::private_memory)
        add(into, Statement::Kind::declaration, name.offset).variable = &variable;
    if (space == Space::local) {
        function.local_bytes += size_of(variable.type);
        context_.check_limit(name.offset, function.local_bytes, limits::local_bytes,
                             "bytes of __local variables");
    }
}

/// Reads the `=` and what follows, which may settle the length of an array.
void Parser::give_initial_value(const Token& name, Variable& variable) {
    if (!cursor_.accept("=")) context_.fail_at(name.offset, "a __constant variable needs an initial value");
    if (!variable.type.is_array()) check_has_size(context_, name, variable.type);
    const std::size_t offset = here();
    Type type = variable.type;
    const Operand value = initializer(type);
    if (type.space == Space::constant && !is_known_at_build(*value.tree))
        context_.fail_at(offset, "the initial value of a __constant variable has to be a constant");
    variable.type = type;
    variable.initial = std::move(*value.tree);
    if (auto* const symbol = std::get_if<NamedVariable>(symbols_.find(name.text))) symbol->type = type;
}

}  // namespace fragpu::compiler::clc::checker
