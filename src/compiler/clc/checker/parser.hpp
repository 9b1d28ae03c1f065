#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compiler/clc/checker/keywords.hpp"
#include "compiler/clc/checker/linker.hpp"
#include "compiler/clc/checker/scopes.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/clc/preprocessor.hpp"
#include "compiler/syntax/cursor.hpp"
#include "compiler/syntax/nesting.hpp"

namespace fragpu::compiler::clc::checker {

/// Those of `__attribute__` that matter.
struct Attributes {
    std::size_t alignment = 0;
    std::size_t lanes = 0;  ///< From `ext_vector_type`.
    bool is_packed = false, is_overloadable = false;
    std::optional<std::array<std::size_t, 3>> required_group{};
    std::vector<std::string> of_kernel{};  ///< As clGetKernelInfo spells them.
};

/// What a declaration says before its first name.
struct Specifiers {
    NamedType named{};
    Keyword storage = Keyword::none;
    bool is_kernel = false, is_inline = false;
    Attributes attributes{};
    Record* untagged = nullptr;  ///< The record that they define, if it has no tag.
};

/// One name that a declaration declares, with its whole type. That of a function is its result's.
struct Declarator {
    const Token* name = nullptr;
    std::size_t offset = 0;
    NamedType named{};
    Attributes attributes{};
    bool is_function = false;
    std::vector<Declarator> parameters{};

    const Type& type() const { return named.type; }
};

/// Reads one source of OpenCL C into the unit, with a function for each rule of the grammar. It checks types
/// as it goes.
class Parser {
public:
    Parser(Context& context, Linker& linker, const Preprocessed& text)
        : context_(context),
          linker_(linker),
          cursor_(context.source(), text.tokens),
          plain_real_(text.has_single_constants ? ir::Type::f32 : ir::Type::f64) {}

    void translation_unit();

private:
    using Statements = std::vector<Statement>;

    /// Is a scope while it lives.
    class Scope {
    public:
        explicit Scope(Parser& parser);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Parser& parser_;
    };

    /// A `*`, a `[]` or a `()` of a declarator.
    struct Derivation {
        Type shape{};  ///< Has its kind and qualifiers. A function's kind is `nothing`.
        std::uint64_t length = 0;
        std::size_t offset = 0;
        std::vector<Declarator> parameters{};
    };

    struct Label {
        std::size_t number = 0, offset = 0;
        bool is_defined = false;
    };

    struct Selection {
        Statement& statement;
        Type type;
        std::unordered_set<std::optional<std::uint64_t>> seen{};
    };

    /// What is known while the body of a function is read.
    struct Body {
        Function* function = nullptr;
        std::map<std::string_view, Label> labels{};
        Selection* selection = nullptr;  ///< The innermost `switch`.
        std::size_t loops = 0;
        std::size_t chained_branches = 0;  ///< The `else if` that this place is inside.
    };

    class Subobjects;

    // parser.cpp
    const Token& identifier(std::string_view what);
    std::size_t here() const { return cursor_.peek().offset; }
    Level deeper() { return {nest_, context_.source(), here()}; }
    Keyword keyword() const { return keyword_of(cursor_.peek()); }
    bool accept(Keyword word);
    void skip_brackets();
    void declare(const Token& name, Symbol symbol);

    // specifiers.cpp
    std::optional<NamedType> type_named(const Token& name);
    bool starts_type(std::size_t ahead = 0);
    Specifiers specifiers();
    bool qualifier(Type& qualifiers);
    bool storage_or_kind(Specifiers& result);
    NamedType type_of();
    Type type_name();

    // attributes.cpp
    void attributes(Attributes& result);
    void attribute(Attributes& result);
    std::array<std::size_t, 3> group_sizes();

    // records.cpp
    Tag& tag_after(const Token& word, Attributes& stated, Tag& untagged);
    NamedType record_type(Specifiers& result);
    void member_declaration(std::vector<Declarator>& members);
    void lay_out(Record& record, const std::vector<Declarator>& members, const Attributes& stated);
    NamedType enum_type();

    // declarators.cpp
    Declarator declarator(const Specifiers& given);
    void derivations(Declarator& result, std::vector<Derivation>& steps);
    void array_length(Derivation& step);
    std::vector<Declarator> parameter_list();
    void derive(Declarator& result, Derivation& step);

    // declarations.cpp
    void declaration(Statements& into);
    void static_assertion();
    void declare_typedef(const Specifiers& given, const Declarator& declared);
    void declare_constant(const Specifiers& given, const Declarator& declared);
    void declare_variable(const Specifiers& given, const Declarator& declared, Statements& into);
    void give_initial_value(const Token& name, Variable& variable);

    // functions.cpp
    Function& declare_function(const Specifiers& given, const Declarator& declared);
    void check_kernel(const Declarator& declared);
    void define_function(Function& function, const Declarator& declared);
    void function_body(Function& function, const Declarator& declared);

    // initializers.cpp
    Operand initializer(Type& type);
    Operand initial_value(Operand value, Type& type);
    Operand braced_value(Type& type, std::size_t offset);
    Operand braced_aggregate(Type& type, std::size_t offset);
    void designation(Subobjects& place);
    bool list_goes_on();

    // statements.cpp
    Statement& add(Statements& into, Statement::Kind kind, std::size_t offset);
    void statement(Statements& into);
    void block_items(Statements& into);
    void inner_statement(Statement& parent);
    void simple_statement(Statements& into);
    Label& label_named(const Token& name);
    bool label(Statements& into);
    void case_label(Statements& into);
    void if_statement(Statements& into);
    void while_statement(Statements& into);
    void do_statement(Statements& into);
    void for_statement(Statements& into);
    void loop_body(Statement& loop);
    void switch_statement(Statements& into);
    void jump_statement(Statements& into);
    void return_statement(Statements& into);

    // expressions.cpp
    Operand expression();
    Operand assignment();
    Operand conditional();
    Operand binary(int least_precedence);
    Operand unary();
    Type bracketed_type();
    Operand after_type(Type type, std::size_t offset);
    Operand measure();
    Type unevaluated_operand(bool ends_at_bracket);
    Operand postfix(Operand operand);
    Operand primary();
    Operand bracketed_expression();
    std::string joined_strings();
    Operand named();
    Operand call(const Token& name);
    std::vector<Operand> argument_list();

    /// A constant. `what` it is for is for a message.
    Operand integer_constant(std::string_view what);
    std::uint64_t count_constant(std::string_view what);

    Context& context_;
    Linker& linker_;
    Cursor cursor_;
    ir::Type plain_real_;
    Names<Symbol> symbols_;
    Names<Tag> tags_;
    Body body_;
    Nest nest_{"brackets, statements and types", limits::nesting};
    bool is_evaluated_ = true;  // Not so inside `sizeof` and its like.
};

}  // namespace fragpu::compiler::clc::checker
