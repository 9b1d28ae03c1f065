#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// The macros of one source, expanded by C's rules. GLSL lacks `#` and `...`, and there a token from a
/// macro's body stays where it was written. In C it is where the macro was used, as C's compilers report it.
class Macros {
public:
    /// These bound the work on macros that multiply each other.
    static constexpr std::size_t max_expanded_tokens = 500'000;
    static constexpr std::size_t max_expanded_c_tokens = 2'000'000;

    Macros(const Source& source, Dialect dialect) : source_(source), dialect_(dialect) {}

    /// `definition` is what follows `#define`, and starts with a name. Returns whether that had another
    /// meaning.
    bool define(TokenSpan definition);
    void define(const std::string& name, int value);
    void undefine(const std::string& name) { macros_.erase(name); }
    bool defines(const std::string& name) const { return macros_.contains(name); }

    Tokens expand(Tokens tokens);

    /// Leaves alone each name that a `defined` asks about.
    Tokens expand_around_defined(Tokens tokens);

private:
    struct Macro {
        bool takes_arguments = false;
        bool is_variadic = false;  // Its last parameter takes all the arguments that are left.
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

    /// One use of a macro.
    struct Use {
        const Token& name;
        const Macro& macro;
        std::vector<Items> arguments;
        int depth;

        const Items* argument_for(const Token& parameter) const;
    };

    void read_parameters(const Token& bracket, TokenSpan list, Macro& macro) const;
    void check_body(const Token& name, const Macro& macro) const;
    bool makes_string(const Macro& macro, const Token& token) const;

    Macro* macro_named(const Item& item, const Items& before);
    Items expand_items(Items items, int depth);
    std::vector<Items> take_arguments(Items& stack, const Token& name, const Macro& macro);
    Items substitute(const Use& use);
    Items piece_at(const Use& use, std::size_t at, bool is_pasted);
    Token predefined_value(const Token& name, const Macro& macro) const;
    void paste(Item& left, const Token& right) const;
    static std::size_t weight_of(const Items& items);
    void spend(const Token& name, std::size_t tokens);

    const Source& source_;
    Dialect dialect_;
    std::unordered_map<std::string, Macro> macros_;
    bool spares_defined_ = false;
    std::size_t expanded_tokens_ = 0;
    std::size_t outermost_ = 0;  // Where the macro that is being expanded was named, outside any other.
};

}  // namespace fragpu::compiler
