// The parser's rules for statements.
#include <set>
#include <utility>

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {

void Parser::statement() {
    const Level level = deeper();
    const Token& first = cursor_.peek();
    context_.locate(first.offset);
    if (cursor_.accept("{")) {
        const Scopes::Scope scope(scopes_);
        return statements();
    }
    if (first == "if") return if_statement();
    if (first == "switch") return switch_statement();
    if (first == "for" || first == "while" || first == "do") return loop_statement();
    if (first == "break" || first == "continue" || first == "return") return jump_statement();
    if (first == "discard")
        source_.fail_at(first.offset,
                        "a kernel has no 'discard', since every element gets a value; use return");
    if (first == "case" || first == "default")
        source_.fail_at(first.offset, "a label must be directly inside its switch");
    if (first == "else")
        source_.fail_at(first.offset,
                        "this 'else' has no 'if'; is there a ';' too many, or are braces missing?");
    simple_statement();
}

void Parser::simple_statement() {
    const Token& first = cursor_.peek();
    if (first == ";" || starts_declaration()) return declaration();
    if (first.is_name() && cursor_.peek(1).is_name() && !is_keyword(first.text) &&
        scopes_.find(first.text) == nullptr)
        return declaration();  // Which says that this is no type.
    expression();
    cursor_.expect(";");
}

/// Up to and with the next `}`.
void Parser::statements() {
    while (cursor_.peek() != "}" && !cursor_.at_end()) statement();
    cursor_.expect("}");
}

ir::Block Parser::scoped_statement() {
    const Scopes::Scope scope(scopes_);
    return builder_.capture([&] { statement(); });
}

ir::Value Parser::bracketed_condition() {
    cursor_.expect("(");
    const ir::Value condition = condition_of(context_, expression());
    cursor_.expect(")");
    return condition;
}

/// A chain of `else if` is a row of branches that each leave it, so that its length is not a depth.
void Parser::if_statement() {
    cursor_.take();
    ir::Value condition = bracketed_condition();
    ir::Block chosen = scoped_statement();
    if (cursor_.peek() != "else" || cursor_.peek(1) != "if")
        return builder_.branch(condition, std::move(chosen),
                               cursor_.accept("else") ? scoped_statement() : ir::Block());

    const ir::VariableRef label = ir::new_variable("chosen");
    builder_.region(label, builder_.capture([&] {
        for (;;) {
            builder_.branch(condition, builder_.capture([&] {
                builder_.splice(chosen);
                builder_.leave(label);
            }));
            if (!cursor_.accept("else")) return;
            if (!cursor_.accept("if")) return builder_.splice(scoped_statement());
            condition = bracketed_condition();
            chosen = scoped_statement();
        }
    }));
}

/// Each case is a branch that is entered if its label matches, or if the one before it ran to its end.
void Parser::switch_statement() {
    struct Case {
        ir::Value matches;  // Null for the default.
        ir::Block body;
    };
    cursor_.take();
    cursor_.expect("(");
    Operand selector = expression();
    if (!selector.type.is_scalar() || !selector.type.holds_integers())
        source_.fail_at(selector.offset, "a switch takes an int or a uint, not ",
                        with_article(selector.type));
    const ir::Value value = scalars_of(context_, selector)[0];
    cursor_.expect(")");
    cursor_.expect("{");

    const Scopes::Scope scope(scopes_);
    const ir::VariableRef label = ir::new_variable("switched");
    const ir::VariableRef outer = std::exchange(exits_.broken, label);
    const auto at_label = [this] { return cursor_.peek() == "case" || cursor_.peek() == "default"; };
    std::vector<Case> cases;
    std::set<ir::Value> seen;
    ir::Value any_matches = builder_.boolean(false);
    while (!cursor_.accept("}")) {
        if (!at_label()) cursor_.refuse(cases.empty() ? "'case' or 'default'" : "'}'");
        const Token& word = cursor_.take();
        const std::optional<std::int64_t> number =
            word == "case" ? constant_integer(conditional(), "a case's label") : std::nullopt;
        const ir::Value wanted = word == "case" ? builder_.integer(value->type, number.value_or(0)) : nullptr;
        if ((number || wanted == nullptr) && !seen.insert(wanted).second)
            source_.fail_at(word.offset, "this switch already has ",
                            wanted != nullptr ? concat("case ", wanted->integer()) : "a default");
        cursor_.expect(":");
        const ir::Value matches = wanted != nullptr ? builder_.op(ir::Op::equal, {value, wanted}) : nullptr;
        if (matches != nullptr) any_matches = builder_.either(any_matches, matches);
        cases.push_back({matches, builder_.capture([&] {
                             while (!at_label() && cursor_.peek() != "}" && !cursor_.at_end()) statement();
                         })});
    }
    exits_.broken = outer;
    // A later case sees the variables of an earlier one, whose declarations it has jumped over.
    for (const Symbol* symbol : scopes_.innermost()) {
        if (symbol->operand.read_only.empty()) clear(context_, symbol->operand);
    }

    builder_.region(label, builder_.capture([&] {
        ir::Value entered = builder_.boolean(false);
        for (const Case& each : cases) {
            entered = builder_.either(
                entered, each.matches != nullptr ? each.matches : builder_.opposite(any_matches));
            builder_.branch(entered, each.body);
            if (!each.body.empty() && each.body.back()->op == ir::Op::leave)
                entered = builder_.boolean(false);
        }
    }));
}

/// loop = "do" body "while" "(" test ")" ";" | "while" "(" test ")" body | "for" "(" start [test] ";" [step]
/// ")" body
void Parser::loop_statement() {
    const Token& word = cursor_.take();
    const Scopes::Scope scope(scopes_);
    const ir::VariableRef label = ir::new_variable("loop");
    const auto go_on_if = [&](ir::Value condition) {
        builder_.leave_if(builder_.opposite(condition), label);
    };
    if (word == "for") {
        cursor_.expect("(");
        simple_statement();
    }
    ir::Block body = builder_.capture([&] {
        if (word == "while") {
            cursor_.expect("(");
            go_on_if(loop_test());
            cursor_.expect(")");
        }
        if (word != "for") loop_body(label, word.offset);
        if (word == "do") {
            cursor_.expect("while");
            go_on_if(bracketed_condition());
            cursor_.expect(";");
        }
        if (word != "for") return;

        if (cursor_.peek() != ";") go_on_if(loop_test());
        cursor_.expect(";");
        const std::size_t step = cursor_.place();
        skip_to_close();
        loop_body(label, word.offset);
        const std::size_t end = cursor_.place();
        cursor_.go_to(step);
        if (cursor_.peek() != ")") expression();
        cursor_.expect(")");
        cursor_.go_to(end);
    });
    context_.locate(word.offset);
    builder_.loop(label, std::move(body));
}

/// test = expression | type name "=" initialiser
ir::Value Parser::loop_test() {
    if (!starts_declaration() || !cursor_.peek(1).is_name()) return condition_of(context_, expression());
    const Qualifiers qualified = qualifiers();
    const Type base = type();
    const Token& name = cursor_.peek();
    if (cursor_.peek(1) != "=") cursor_.refuse("a name and its value");
    variable(qualified, base);
    return condition_of(context_, named(name));
}

void Parser::loop_body(const ir::VariableRef& label, std::size_t offset) {
    if (context_.module != nullptr) {
        context_.module->has_loops = true;
        context_.locate(offset);
        builder_.add({.op = ir::Op::turn, .variable = label});
    }
    const Exits outer = std::exchange(exits_, {label, ir::new_variable("continued"), exits_.returned});
    const ir::VariableRef continued = exits_.continued;
    builder_.region(continued, scoped_statement());
    exits_ = outer;
}

void Parser::skip_to_close() {
    for (int depth = 0; cursor_.peek() != ")" || depth > 0;) {
        if (cursor_.at_end() || cursor_.peek() == ";" || cursor_.peek() == "{") cursor_.expect(")");
        const Token& token = cursor_.take();
        depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    }
    cursor_.take();
}

void Parser::jump_statement() {
    const Token& word = cursor_.take();
    const ir::VariableRef label = word == "break"      ? exits_.broken
                                  : word == "continue" ? exits_.continued
                                                       : exits_.returned;
    if (!label)
        source_.fail_at(word.offset, "'", word.text, "' is only for a loop",
                        word == "break" ? " or a switch" : "");
    if (word == "return") {
        const Type& wanted = current_->result.type;
        const std::string what = concat("the result of '", current_->name, "'");
        if (cursor_.peek() != ";") {
            Operand value = expression();
            if (wanted.size > 0 || value.type != wanted)
                assign(context_, result_, coerce(context_, std::move(value), wanted, what).scalars);
        } else if (wanted.size > 0) {
            source_.fail_at(word.offset, what, " is ", with_article(wanted), ", so 'return' needs one");
        }
    }
    cursor_.expect(";");
    builder_.leave(label);
}

}  // namespace fragpu::compiler
