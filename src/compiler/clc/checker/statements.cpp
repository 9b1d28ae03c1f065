// Statements. Each is built where it will stay, since a Statement is large and these rules recurse.
#include <utility>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

void keep(std::optional<Expression>& slot, const Operand& operand) { slot = std::move(*operand.tree); }

}  // namespace

Statement& Parser::add(Statements& into, Statement::Kind kind, std::size_t offset) {
    context_.count_node(offset);
    Statement& added = into.emplace_back();
    added.kind = kind;
    added.offset = offset;
    return added;
}

/// Or a declaration. Its labels come before it in `into`.
void Parser::statement(Statements& into) {
    const Level level = deeper();
    bool is_labelled = false;
    while (label(into)) is_labelled = true;
    if (is_labelled && cursor_.peek() == "}") return;
    if (keyword() == Keyword::attribute) {
        // Those of a loop are only hints. Those of a declaration are read again with it.
        const std::size_t start = cursor_.place();
        while (accept(Keyword::attribute)) skip_brackets();
        if (starts_type()) cursor_.go_to(start);
    }
    if (keyword() == Keyword::assembly || (cursor_.peek() == "asm" && symbols_.find("asm") == nullptr))
        leave_out(here(), cursor_.peek().text, Feature::assembly);
    switch (keyword()) {
        case Keyword::if_: return if_statement(into);
        case Keyword::while_: return while_statement(into);
        case Keyword::do_: return do_statement(into);
        case Keyword::for_: return for_statement(into);
        case Keyword::switch_: return switch_statement(into);
        case Keyword::return_: return return_statement(into);
        case Keyword::break_:
        case Keyword::continue_:
        case Keyword::goto_: return jump_statement(into);
        case Keyword::static_assertion: return static_assertion();
        default: break;
    }
    if (cursor_.peek() != "{") return simple_statement(into);
    const Scope scope(*this);
    block_items(add(into, Statement::Kind::block, here()).statements);
}

/// With their braces.
void Parser::block_items(Statements& into) {
    cursor_.expect("{");
    while (!cursor_.at_end() && cursor_.peek() != "}") statement(into);
    cursor_.expect("}");
}

/// Gives `parent` one more statement, which is always a block.
void Parser::inner_statement(Statement& parent) {
    const Scope scope(*this);
    Statements& into = add(parent.statements, Statement::Kind::block, here()).statements;
    if (cursor_.peek() == "{") return block_items(into);
    statement(into);
}

/// A declaration, an expression or nothing, with its `;`.
void Parser::simple_statement(Statements& into) {
    if (cursor_.accept(";")) return;
    const bool has_two_names = is_identifier(cursor_.peek()) && is_identifier(cursor_.peek(1)) &&
                               symbols_.find(cursor_.peek().text) == nullptr;
    if (starts_type() || has_two_names) return declaration(into);
    Statement& added = add(into, Statement::Kind::expression, here());
    keep(added.value, value_of(context_, expression()));
    cursor_.expect(";");
}

Parser::Label& Parser::label_named(const Token& name) {
    Label& found = body_.labels[name.text];
    if (found.number == 0) found = {.number = context_.new_label(), .offset = name.offset};
    return found;
}

/// Reads one, if one is next.
bool Parser::label(Statements& into) {
    if (keyword() == Keyword::case_ || keyword() == Keyword::default_) {
        case_label(into);
    } else if (cursor_.peek(1) == ":" && is_identifier(cursor_.peek())) {
        const Token& name = cursor_.take();
        Label& found = label_named(name);
        if (std::exchange(found.is_defined, true))
            context_.fail_at(name.offset, "there is already a label '", name.text, "'");
        add(into, Statement::Kind::label, name.offset).label = found.number;
    } else {
        return false;
    }
    cursor_.expect(":");
    return true;
}

void Parser::case_label(Statements& into) {
    const Token& word = cursor_.take();
    Selection* const selection = body_.selection;
    if (selection == nullptr) context_.fail_at(word.offset, "'", word.text, "' is outside any switch");
    Statement::Case chosen{.number = std::nullopt, .label = context_.new_label()};
    if (word == "case")
        chosen.number = converted(context_, integer_constant("a case"), selection->type)->number;
    if (!selection->seen.insert(chosen.number).second)
        context_.fail_at(word.offset, "the switch already has ", chosen.number ? "this case" : "a default");
    selection->statement.cases.push_back(chosen);
    add(into, Statement::Kind::label, word.offset).label = chosen.label;
}

/// A chain of `else if` does not count as nesting, and is read in a loop.
void Parser::if_statement(Statements& into) {
    const std::size_t chained_before = body_.chained_branches;
    for (Statements* last = &into;;) {
        Statement& branch = add(*last, Statement::Kind::branch, cursor_.take().offset);
        keep(branch.value, condition_of(context_, bracketed_expression()));
        inner_statement(branch);
        if (!accept(Keyword::else_)) break;
        if (keyword() != Keyword::if_) {
            inner_statement(branch);
            break;
        }
        context_.check_limit(here(), ++body_.chained_branches, limits::chain, "'else if' in one chain");
        last = &branch.statements;
    }
    body_.chained_branches = chained_before;
}

void Parser::loop_body(Statement& loop) {
    ++body_.loops;
    inner_statement(loop);
    --body_.loops;
}

void Parser::while_statement(Statements& into) {
    Statement& loop = add(into, Statement::Kind::loop, cursor_.take().offset);
    keep(loop.value, condition_of(context_, bracketed_expression()));
    loop_body(loop);
}

void Parser::do_statement(Statements& into) {
    Statement& loop = add(into, Statement::Kind::do_loop, cursor_.take().offset);
    loop_body(loop);
    cursor_.expect("while");
    keep(loop.value, condition_of(context_, bracketed_expression()));
    cursor_.expect(";");
}

void Parser::for_statement(Statements& into) {
    const Scope scope(*this);
    Statement& block = add(into, Statement::Kind::block, cursor_.take().offset);
    cursor_.expect("(");
    simple_statement(block.statements);
    Statement& loop = add(block.statements, Statement::Kind::loop, block.offset);
    if (cursor_.peek() != ";") keep(loop.value, condition_of(context_, expression()));
    cursor_.expect(";");
    if (cursor_.peek() != ")") keep(loop.step, value_of(context_, expression()));
    cursor_.expect(")");
    loop_body(loop);
}

void Parser::switch_statement(Statements& into) {
    Statement& added = add(into, Statement::Kind::selection, cursor_.take().offset);
    const Operand value = with_promotion(context_, value_of(context_, bracketed_expression()));
    if (!is_integral_scalar(value->type))
        context_.fail_at(value->offset, "a switch takes an integer, not ", in_quotes(value->type));
    Selection selection{.statement = added, .type = value->type};
    keep(added.value, value);
    Selection* const outer = std::exchange(body_.selection, &selection);
    inner_statement(added);
    body_.selection = outer;
}

void Parser::jump_statement(Statements& into) {
    const Token& word = cursor_.take();
    if (word == "goto") {
        add(into, Statement::Kind::go_to, word.offset).label = label_named(identifier("a label")).number;
    } else if (word == "continue") {
        if (body_.loops == 0) context_.fail_at(word.offset, "'continue' is outside any loop");
        add(into, Statement::Kind::next_turn, word.offset);
    } else {
        if (body_.loops == 0 && body_.selection == nullptr)
            context_.fail_at(word.offset, "'break' is outside any loop or switch");
        add(into, Statement::Kind::break_out, word.offset);
    }
    cursor_.expect(";");
}

void Parser::return_statement(Statements& into) {
    const std::size_t offset = cursor_.take().offset;
    const Function& function = *body_.function;
    Operand value = cursor_.peek() == ";" ? Operand{} : value_of(context_, expression());
    const bool has_value = value.tree && !is_void(value->type);
    if (has_value == is_void(function.result)) {
        context_.fail_at(offset, "'", function.name, "' returns ", in_quotes(function.result),
                         ", but this gives ", has_value ? in_quotes(value->type) : "nothing");
    }
    cursor_.expect(";");
    if (value.tree && !has_value) keep(add(into, Statement::Kind::expression, offset).value, value);
    Statement& added = add(into, Statement::Kind::give_back, offset);
    if (has_value)
        keep(added.value, implicitly(context_, std::move(value), function.result, "as the result"));
}

}  // namespace fragpu::compiler::clc::checker
