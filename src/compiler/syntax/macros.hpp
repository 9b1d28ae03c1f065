#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// The macros of one kernel, expanded by C's rules.
class Macros {
public:
    /// Bounds the work on macros that multiply each other.
    static constexpr std::size_t max_expanded_tokens = 500'000;

    explicit Macros(const Source& source) : source_(source) {}

    /// `definition` is what follows `#define`, and starts with a name.
    void define(TokenSpan definition);
    void define(const std::string& name, int value);
    void undefine(const std::string& name) { macros_.erase(name); }
    bool defines(const std::string& name) const { return macros_.contains(name); }

    Tokens expand(TokenSpan tokens);

private:
    struct Macro {
        bool takes_arguments = false;
        std::vector<std::string> parameters;
        Tokens body;
        bool predefined = false;  // Its body has no place in the source.
        bool expanding = false;
    };

    /// A token on its way through expansion, or the mark where a macro's expansion ends.
    struct Item {
        Token token;
        bool final = false;  // It named a macro inside that macro's own expansion.
        Macro* ends = nullptr;
    };
    using Items = std::vector<Item>;

    Items expand_items(Items items, int depth);
    std::vector<Items> take_arguments(Items& stack, const Token& name, const Macro& macro);
    Items substitute(const Token& name, const Macro& macro, const std::vector<Items>& arguments, int depth);
    void paste(Token& left, const Token& right) const;
    static std::size_t weight_of(const Items& items);
    void spend(const Token& name, std::size_t tokens);

    const Source& source_;
    std::map<std::string, Macro> macros_;
    std::size_t expanded_tokens_ = 0;
    std::size_t outermost_ = 0;  // Where the macro that is being expanded was named, outside any other.
};

}  // namespace fragpu::compiler
