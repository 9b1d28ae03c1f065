#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/kernel/calls.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/operators.hpp"
#include "compiler/kernel/places.hpp"
#include "compiler/kernel/scopes.hpp"
#include "compiler/syntax/cursor.hpp"
#include "compiler/syntax/nesting.hpp"

namespace fragpu::compiler {

/// Reads the kernel language, a function for each rule of its grammar. It checks types and builds IR as it
/// goes, so there is no tree, and what is written first is evaluated first.
class Parser {
public:
    Parser(Context& context, TokenSpan tokens)
        : context_(context),
          builder_(context.builder),
          source_(context.source),
          cursor_(context.source, tokens) {}

    /// One declaration of anything, in the current scope.
    void declaration();

    /// A function up to its `)`, and the body that follows.
    Overload function_header();
    ir::Function function_body(const Overload& header);

    /// A declaration or an expression, with its `;`.
    void simple_statement();

    Operand expression();

    /// See bare_expression.hpp. The token `end` must follow it; an empty one stands for the end of the text.
    Operand bare_expression(Scalar real, std::string_view end);

    bool at_end() const { return cursor_.at_end(); }
    void expect_end() const {
        if (!at_end()) cursor_.refuse("an operator or the end");
    }

    Scopes& scopes() { return scopes_; }
    Overloads functions_named(const std::string& name) const;

private:
    struct Qualifiers {
        bool is_const = false, is_in = false, is_out = false, is_static = false;
    };

    /// Where `break`, `continue` and `return` go.
    struct Exits {
        ir::VariableRef broken{}, continued{}, returned{};
    };

    Level deeper() { return {nest_, source_, cursor_.peek().offset}; }

    // declarations.cpp
    bool starts_declaration() const;
    bool starts_type(std::size_t ahead = 0) const;
    std::size_t past_lengths(std::size_t ahead) const;
    bool is_loose_qualifier() const;
    Qualifiers qualifiers();
    Type type();
    Type structure();
    Type with_lengths(const Type& element);
    Type bounded(Type type, std::size_t offset) const;
    const Token& new_name();
    void declare(const Token& name, Symbol symbol);
    void variable(const Qualifiers& qualified, const Type& base);
    Operand initialiser(const Type& type);
    Formal formal();
    Overload header_after(const Formal& result);
    void function(const Formal& result);
    std::optional<std::int64_t> constant_integer(Operand operand, std::string_view what);

    // statements.cpp
    void statement();
    void statements();
    ir::Block scoped_statement();
    ir::Value bracketed_condition();
    void if_statement();
    void switch_statement();
    void loop_statement();
    ir::Value loop_test();
    void loop_body(const ir::VariableRef& label, std::size_t offset);
    void skip_to_close();
    void jump_statement();

    // expressions.cpp
    void extend_sequence(Operand& value);
    Operand assignment();
    void extend_assignment(Operand& target);
    Operand conditional();
    void extend_conditional(Operand& first);
    Operand binary_operand();
    Operand binary_expression(int least_precedence);
    void extend_binary(Operand& left, int least_precedence);
    void extend_logical(Operand& left, const Token& op);
    Operand unary_expression();
    Operand prefixed();
    Operand postfix_expression();
    void extend_postfix(Operand& value);
    Operand length_of(const Operand& whole);
    Operand stepped(const Token& op, Operand target, bool gives_old);
    Operand bracketed();
    Operand primary();
    Operand constructed();
    Operand named(const Token& name);
    Operand called(const Token& name);
    Operand call_of(const Token& name, Operands given);
    Operand printed();
    Operands arguments();
    Operands argument_list();
    Alternative alternative(ir::Block test, ir::Value condition, Operand (Parser::*rule)());

    // bare_expression.cpp
    Operand held_bare_expression();

    Context& context_;
    ir::Builder& builder_;
    const Source& source_;
    Cursor cursor_;
    Scopes scopes_;
    std::unordered_map<std::string, std::deque<Overload>> functions_;
    Exits exits_;
    const Overload* current_ = nullptr;  // The function that is being read,
    Operand result_;                     // and the variable for its result.
    Nest nest_{"statements and brackets", limits::nesting};
    std::size_t variables_named_ = 0;  // `n - n` folds, but is no constant expression.
};

}  // namespace fragpu::compiler
