// Declarations and definitions of functions.
#include <algorithm>
#include <utility>

#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {

Function& Parser::declare_function(const Specifiers& given, const Declarator& declared) {
    const Token& name = *declared.name;
    if (declared.type().space != Space::private_memory)
        context_.fail_at(name.offset, "what a function returns cannot be ", to_string(declared.type().space));
    if (given.is_kernel && given.storage == Keyword::static_)
        context_.fail_at(name.offset, "a kernel cannot be static");

    Signature signature{.result = unqualified(declared.type()),
                        .is_overloadable = declared.attributes.is_overloadable && !given.is_kernel};
    for (const Declarator& parameter : declared.parameters)
        signature.parameters.push_back(unqualified(parameter.type()));
    if (std::get_if<Overloads>(symbols_.find_in_this_scope(name.text)) == nullptr) declare(name, Overloads{});
    auto& overloads = std::get<Overloads>(*symbols_.find(name.text));
    if (!overloads.empty() && overloads[0].is_overloadable) signature.is_overloadable = true;
    if (!overloads.empty() && overloads[0].is_overloadable != signature.is_overloadable)
        context_.fail_at(name.offset, "'", name.text, "' was first declared without 'overloadable'");

    // In C an inline definition is its source's own, so that a header can hold it.
    const bool is_static = given.storage == Keyword::static_ ||
                           (given.is_inline && !given.is_kernel && given.storage != Keyword::extern_);
    Function& function = linker_.function(name, signature, is_static);
    signature.function = &function;
    if (std::ranges::find(overloads, &function, &Signature::function) == overloads.end())
        overloads.push_back(std::move(signature));
    context_.check_limit(name.offset, overloads.size(), limits::chain, "overloads of one name");

    if (given.is_kernel && !function.is_kernel && function.body)
        context_.fail_at(name.offset, "'", name.text, "' is already defined, and not as a kernel");
    function.is_kernel = function.is_kernel || given.is_kernel;
    if (declared.attributes.required_group) function.required_group = declared.attributes.required_group;
    if (!declared.attributes.of_kernel.empty())
        function.attributes = join(declared.attributes.of_kernel, " ");
    return function;
}

void Parser::check_kernel(const Declarator& declared) {
    if (!is_void(declared.type()))
        context_.fail_at(declared.offset, "a kernel returns 'void', not ", in_quotes(declared.type()));
    std::uint64_t bytes = 0;
    for (const Declarator& parameter : declared.parameters) {
        const Type& type = parameter.type();
        const std::size_t offset = parameter.offset;
        if (type.is_pointer() && type.element->space == Space::private_memory)
            context_.fail_at(offset,
                             "a kernel's pointer has to be to __global, __constant or __local memory");
        if (type.is_pointer() && type.element->is_pointer())
            context_.fail_at(offset, "a kernel cannot take a pointer to a pointer");
        if (parameter.named.is_address_sized || (!type.is_pointer() && is_device_only(context_, type))) {
            context_.fail_at(offset, "a kernel cannot take '", parameter.named.spelling, "', ",
                             type.is_record() ? "which holds a pointer, a bool or an event"
                                              : "whose size the host does not know");
        }
        bytes += size_of(type);
        context_.check_limit(offset, bytes, limits::parameter_bytes, "bytes of parameters");
    }
}

/// From the `{` on.
void Parser::define_function(Function& function, const Declarator& declared) {
    if (symbols_.level() > 0) context_.fail_at(here(), "a function cannot be defined inside another");
    if (function.body) context_.fail_at(declared.offset, "'", function.name, "' is already defined");
    if (!is_void(declared.type()) && !is_complete(declared.type()))
        context_.fail_at(declared.offset, "cannot return ", in_quotes(declared.type()),
                         ", whose size is not known");
    function.offset = declared.offset;
    function.result = unqualified(declared.type());

    const Scope scope(*this);
    for (const Declarator& parameter : declared.parameters) {
        if (!is_complete(parameter.type())) {
            context_.fail_at(parameter.offset, "a parameter cannot be ", in_quotes(parameter.type()),
                             ", whose size is not known");
        }
        Variable& variable = context_.new_variable(parameter.name != nullptr ? parameter.name->text : "",
                                                   parameter.type(), parameter.offset);
        if (parameter.name != nullptr)
            declare(*parameter.name, NamedVariable{.variable = &variable, .type = variable.type});
        function.parameters.push_back({&variable, parameter.named.spelling});
    }
    if (function.is_kernel) {
        check_kernel(declared);
        context_.unit().kernels.push_back(&function);
    }

    const std::size_t start = cursor_.place();
    body_ = {.function = &function};
    try {
        function_body(function, declared);
    } catch (const LeftOut& left_out) {
        function.refusal = context_.source().report(left_out.offset, left_out.what());
        function.body = Statement{};
        is_evaluated_ = true;
        cursor_.go_to(start);
        skip_brackets();
    }
    body_ = {};
}

void Parser::function_body(Function& function, const Declarator& declared) {
    check_supported_value(declared.offset, declared.type());
    for (const Declarator& parameter : declared.parameters)
        check_supported_value(parameter.offset, parameter.type());
    Statement& body = function.body.emplace();
    body.offset = here();
    block_items(body.statements);
    for (const auto& [name, each] : body_.labels) {
        if (!each.is_defined)
            context_.fail_at(each.offset, "'", function.name, "' has no label '", name, "'");
    }
}

}  // namespace fragpu::compiler::clc::checker
