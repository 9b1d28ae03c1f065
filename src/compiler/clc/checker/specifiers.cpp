// The words that start a declaration.
#include <utility>

#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// The keywords of an arithmetic type, which may come in any order.
class TypeWords {
public:
    bool empty() const { return written_.empty(); }
    const std::string& written() const { return written_; }

    /// Returns whether it is one of them.
    bool add(Keyword word, const std::string& text) {
        switch (word) {
            case Keyword::basic_type: append(base_, text); break;
            case Keyword::short_:
            case Keyword::long_: append(width_, text); break;
            case Keyword::signed_: append(sign_, "s"); break;
            case Keyword::unsigned_: append(sign_, "u"); break;
            default: return false;
        }
        append(written_, written_.empty() ? "" : " ", text);
        return true;
    }

    /// OpenCL's name for the type in one word, or none if there is no such type.
    std::string name() const {
        if (sign_.empty() && width_.empty()) return base_ == "int" || written_ == base_ ? base_ : "";
        const std::string_view prefix = sign_ == "u" ? "u" : "";
        if (sign_.size() > 1) return "";
        if (base_ == "char" && width_.empty()) return concat(prefix, base_);
        if (!base_.empty() && base_ != "int") return "";
        return concat(prefix, width_.empty() ? "int" : width_ == "longlong" ? "long" : width_);
    }

private:
    std::string base_, width_, sign_, written_;
};

std::optional<Space> space_of(Keyword word) {
    switch (word) {
        case Keyword::global: return Space::global;
        case Keyword::local: return Space::local;
        case Keyword::constant: return Space::constant;
        case Keyword::private_: return Space::private_memory;
        default: return std::nullopt;
    }
}

void check_one_space(const Context& context, std::size_t offset, Space first, Space second) {
    if (first != Space::private_memory && first != second)
        context.fail_at(offset, "a type cannot be both ", to_string(first), " and ", to_string(second));
}

}  // namespace

std::optional<NamedType> Parser::type_named(const Token& name) {
    if (const Symbol* const symbol = symbols_.find(name.text)) {
        const auto* const type = std::get_if<NamedType>(symbol);
        return type != nullptr ? std::optional(*type) : std::nullopt;
    }
    const std::optional<Type> type = predefined_type(context_, name.text);
    return type ? std::optional(NamedType{*type, name.text, is_address_sized(name.text)}) : std::nullopt;
}

bool Parser::starts_type(std::size_t ahead) {
    const Token& token = cursor_.peek(ahead);
    return token.is_name() && (is_specifier(keyword_of(token)) || type_named(token));
}

/// Adds the next word to `qualifiers`, if it is one.
bool Parser::qualifier(Type& qualifiers) {
    const Keyword word = keyword();
    if (const std::optional<Space> space = space_of(word)) {
        check_one_space(context_, here(), qualifiers.space, *space);
        qualifiers.space = *space;
    } else if (word == Keyword::const_) {
        qualifiers.is_const = true;
    } else if (word == Keyword::volatile_) {
        qualifiers.is_volatile = true;
    } else if (word == Keyword::restrict_) {
        qualifiers.is_restrict = true;
    } else if (word != Keyword::access) {
        return false;
    }
    cursor_.take();
    return true;
}

/// Adds the next word to `result`, if it is about what is declared rather than its type.
bool Parser::storage_or_kind(Specifiers& result) {
    const Keyword word = keyword();
    switch (word) {
        case Keyword::attribute: attributes(result.attributes); return true;
        case Keyword::other_storage: context_.fail_at(here(), "OpenCL C has no '", cursor_.peek().text, "'");
        case Keyword::inline_: result.is_inline = true; break;
        case Keyword::kernel: result.is_kernel = true; break;
        case Keyword::typedef_:
        case Keyword::extern_:
        case Keyword::static_:
            if (result.storage != Keyword::none && result.storage != word)
                context_.fail_at(here(), "a declaration has only one of 'typedef', 'extern' and 'static'");
            result.storage = word;
            break;
        default: return false;
    }
    cursor_.take();
    return true;
}

Specifiers Parser::specifiers() {
    Specifiers result;
    Type qualifiers;
    TypeWords words;
    std::optional<NamedType> whole;
    std::size_t offset = here();
    while (cursor_.peek().is_name()) {
        if (qualifier(qualifiers) || storage_or_kind(result)) continue;
        const Keyword word = keyword();
        if (whole) break;
        if (words.empty()) offset = here();
        if (words.add(word, cursor_.peek().text)) {
            cursor_.take();
        } else if (!words.empty()) {
            break;
        } else if (word == Keyword::record) {
            whole = record_type(result);
        } else if (word == Keyword::enum_) {
            whole = enum_type();
        } else if (word == Keyword::type_of) {
            whole = type_of();
        } else {
            whole = type_named(cursor_.peek());
            if (!whole) context_.fail_at(here(), "'", cursor_.peek().text, "' is not a type");
            cursor_.take();
        }
    }
    if (!whole) {
        if (words.empty()) cursor_.refuse("a type");
        const std::optional<Type> type = predefined_type(context_, words.name());
        if (!type) context_.fail_at(offset, "'", words.written(), "' is not a type of OpenCL C");
        whole = {.type = *type, .spelling = words.name()};
    }
    if (qualifiers.space != Space::private_memory)
        check_one_space(context_, offset, whole->type.space, qualifiers.space);
    if (body_.function != nullptr) check_supported(offset, whole->type);
    result.named = *std::move(whole);
    result.named.type = qualified(result.named.type, qualifiers);
    return result;
}

NamedType Parser::type_of() {
    cursor_.take();
    const Type type = unevaluated_operand(true);
    return {.type = type, .spelling = to_string(unqualified(type))};
}

Type Parser::type_name() {
    const Level level = deeper();
    const std::size_t offset = here();
    const Specifiers given = specifiers();
    const Declarator declared = declarator(given);
    if (given.storage != Keyword::none || declared.name != nullptr || declared.is_function)
        context_.fail_at(offset, "expected only a type here");
    return declared.type();
}

}  // namespace fragpu::compiler::clc::checker
