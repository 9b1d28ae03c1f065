// The parser's rules for types, variables and functions.
#include <algorithm>
#include <set>

#include <fragpu/shape.hpp>

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

bool is_precision(const Token& token) { return token == "highp" || token == "mediump" || token == "lowp"; }

/// The qualifiers of what a shader exchanges with others. A kernel may use these words as names.
bool is_of_interface(const Token& token) {
    return token == "attribute" || token == "varying" || token == "buffer" || token == "shared" ||
           token == "invariant" || token == "flat";
}

/// Advice on a type of C's or of HLSL's.
std::string_view nearest_type(std::string_view word) {
    if (word == "long" || word == "short" || word == "char" || word == "size_t" || word.ends_with("_t"))
        return "; a kernel's integers are int and uint";
    return word.starts_with("float") ? "; vectors of floats are vec2, vec3 and vec4" : "";
}

bool has_array(const Type& type) { return type.is_array() || type.size != type.leaves; }

/// Past the last part, that of the last: the count is checked once they have all been read.
Type type_of_part(const Type& whole, std::size_t at) {
    if (!whole.structure) return whole.part();
    const std::vector<Structure::Member>& members = whole.structure->members;
    return members[std::min(at, members.size() - 1)].type;
}

bool takes_the_same(const Overload& a, const Overload& b) {
    return std::equal(a.formals.begin(), a.formals.end(), b.formals.begin(), b.formals.end(),
                      [](const Formal& x, const Formal& y) { return x.type == y.type; });
}

bool passes_the_same(const Overload& a, const Overload& b) {
    return std::equal(
        a.formals.begin(), a.formals.end(), b.formals.begin(),
        [](const Formal& x, const Formal& y) { return x.is_in == y.is_in && x.is_out == y.is_out; });
}

}  // namespace

Overloads Parser::functions_named(const std::string& name) const {
    Overloads overloads;
    if (const auto found = functions_.find(name); found != functions_.end()) {
        for (const Overload& overload : found->second) overloads.push_back(&overload);
    }
    return overloads;
}

bool Parser::starts_declaration() const {
    const Token& first = cursor_.peek();
    if (first == "const" || first == "precision" || first == "uniform" || is_precision(first) ||
        is_loose_qualifier())
        return true;
    return starts_type() && cursor_.peek(past_lengths(1)) != "(";
}

/// How far ahead the first token is that follows any square brackets at `ahead`.
std::size_t Parser::past_lengths(std::size_t ahead) const {
    for (int depth = 0; depth > 0 || cursor_.peek(ahead) == "["; ++ahead) {
        const Token& token = cursor_.peek(ahead);
        if (token.text.empty()) break;
        depth += token == "[" ? 1 : token == "]" ? -1 : 0;
    }
    return ahead;
}

bool Parser::starts_type(std::size_t ahead) const {
    const Token& token = cursor_.peek(ahead);
    if (!token.is_name()) return false;
    if (const Symbol* symbol = scopes_.find(token.text)) return symbol->is_type;
    return !functions_.contains(token.text) &&
           (token == "struct" || token == "void" || token == "unsigned" || type_named(token.text));
}

/// These words are qualifiers only before another name, so they are free for users.
bool Parser::is_loose_qualifier() const {
    const Token& word = cursor_.peek();
    return (word == "precise" || word == "static" || word == "inline") && cursor_.peek(1).is_name() &&
           !starts_type();
}

Parser::Qualifiers Parser::qualifiers() {
    Qualifiers found;
    for (;; cursor_.take()) {
        const Token& word = cursor_.peek();
        if (is_of_interface(word) && cursor_.peek(1).is_name() && scopes_.find(word.text) == nullptr)
            source_.fail_at(word.offset, "a kernel has no '", word.text,
                            "' variables; its inputs are parameters, and its outputs the results of 'gpu'");
        if (word == "uniform")
            source_.fail_at(word.offset, "a kernel has no uniforms; put this in the parameter list");
        const bool is_direction = word == "in" || word == "out" || word == "inout";
        if (word != "const" && !is_direction && !is_precision(word) && !is_loose_qualifier()) return found;
        found = {found.is_const || word == "const", found.is_in || word == "in" || word == "inout",
                 found.is_out || word == "out" || word == "inout", found.is_static || word == "static"};
        if (context_.module == nullptr) continue;
        context_.module->says_precise = context_.module->says_precise || word == "precise";
        context_.module->says_highp = context_.module->says_highp || word == "highp";
    }
}

/// type = (name | "struct" ...) {"[" [length] "]"}
Type Parser::type() {
    const Token& word = cursor_.peek();
    if (!starts_type()) {
        if (!word.is_name() || is_keyword(word.text)) cursor_.refuse("a type");
        const std::optional<ElementType> element = element_type_named(word.text);
        source_.fail_at(word.offset, "'", word.text, "' is not a type",
                        element ? "; in a kernel such an element is " + with_article(value_type_of(*element))
                                : std::string(nearest_type(word.text)));
    }
    cursor_.take();
    if (word == "void") return {};
    if (word == "struct") return with_lengths(structure());
    if (const Symbol* symbol = scopes_.find(word.text)) return with_lengths(Type(symbol->operand.type));
    if (word == "unsigned") cursor_.accept("int");
    return with_lengths(type_named(word.text).value_or(numbers(Scalar::uint32)));
}

/// structure = "struct" [name] "{" {type name {"," name} ";"} "}"
Type Parser::structure() {
    const Level level = deeper();
    const Token* name = cursor_.peek() == "{" ? nullptr : &new_name();
    const std::size_t offset = cursor_.expect("{").offset;
    Structure made{name != nullptr ? name->text : "struct", {}};
    std::set<std::string_view> names;
    do {
        qualifiers();
        const Type base = type();
        do {
            const Token& member = new_name();
            const Type of_member = with_lengths(base);
            if (of_member.size == 0)
                source_.fail_at(member.offset, "a member cannot be ", to_string(of_member));
            if (!names.insert(member.text).second)
                source_.fail_at(member.offset, "there is already a member called '", member.text, "'");
            made.members.push_back({member.text, of_member});
            if (made.members.size() > limits::constant_values) bounded(structure_of(made), member.offset);
        } while (cursor_.accept(","));
        cursor_.expect(";");
    } while (!cursor_.accept("}"));
    Type whole = bounded(structure_of(std::move(made)), offset);
    if (name != nullptr) declare(*name, {.operand = {.type = whole}, .is_type = true});
    return whole;
}

Type Parser::with_lengths(const Type& element) {
    if (cursor_.peek() != "[") return element;
    const Level level = deeper();
    const std::size_t offset = cursor_.take().offset;
    if (element.kind == Type::Kind::nothing) source_.fail_at(offset, "an array cannot hold void");
    if (cursor_.accept("]")) return array_of(with_lengths(element), 0);
    const std::optional<std::int64_t> length = constant_integer(conditional(), "an array's length");
    cursor_.expect("]");
    if (length && *length < 1) source_.fail_at(offset + 1, "an array's length is at least 1, not ", *length);
    const auto most = static_cast<std::int64_t>(limits::constant_values) + 1;
    const auto count = static_cast<std::size_t>(std::min(length.value_or(1), most));
    return bounded(array_of(with_lengths(element), count, !length), offset);
}

Type Parser::bounded(Type type, std::size_t offset) const {
    if (type.values > limits::constant_values) {
        source_.fail_at(Errc::limit_exceeded, offset, "this is too large: a variable has at most ",
                        limits::variable_values, " values and a constant ", limits::constant_values,
                        "; pass a large table as an array parameter");
    }
    if (type.depth > limits::nesting)
        source_.fail_at(Errc::limit_exceeded, offset, "structs and arrays nest too deeply");
    return type;
}

/// Nothing if it may be waiting for a const parameter.
std::optional<std::int64_t> Parser::constant_integer(Operand operand, std::string_view what) {
    if (!operand.type.is_scalar() || !operand.type.holds_integers())
        source_.fail_at(operand.offset, what, " is an int or a uint, not ", with_article(operand.type));
    const ir::Value value = scalars_of(context_, operand)[0];
    if (value->is_constant()) return value->integer();
    if (context_.module != nullptr && context_.module->has_stand_ins) return std::nullopt;
    source_.fail_at(operand.offset, what, " must be a constant; a parameter is one if it is declared const");
}

const Token& Parser::new_name() {
    const Token& name = cursor_.peek();
    if (!name.is_name()) cursor_.refuse("a name");
    if (is_keyword(name.text))
        source_.fail_at(name.offset, "'", name.text, "' is a keyword, so it cannot be a name");
    for (const std::string_view prefix : {"fragpu_", "gl_"}) {
        if (name.text.starts_with(prefix))
            source_.fail_at(name.offset, "names that start with '", prefix, "' are reserved");
    }
    return cursor_.take();
}

void Parser::declare(const Token& name, Symbol symbol) {
    if (name == "gpu")
        source_.fail_at(name.offset, "'gpu' is the kernel's function, so nothing else can have that name");
    if (!scopes_.add(name.text, std::move(symbol))) {
        source_.fail_at(name.offset, "'", name.text, "' is already declared",
                        scopes_.is_global() ? ", in the kernel or as a parameter" : " in this scope");
    }
}

/// declaration = ";" | "precision" ... ";" | "precise" names ";" | function | qualifiers type [variable {","
/// variable}] ";"
void Parser::declaration() {
    const Token& first = cursor_.peek();
    if (cursor_.accept(";")) return;
    const bool is_default = cursor_.accept("precision");
    const Qualifiers qualified = qualifiers();
    if (qualified.is_in || qualified.is_out)
        source_.fail_at(
            first.offset,
            "a kernel has no 'in' or 'out' variables; it has parameters, and the results of 'gpu'");
    const std::size_t offset = cursor_.peek().offset;
    if (first == "precise" && !starts_type()) {
        expression();
    } else if (const Type base = type(); cursor_.peek(1) == "(" && cursor_.peek().is_name()) {
        if (!scopes_.is_global())
            source_.fail_at(first.offset, "a function cannot be inside another; is a '}' missing?");
        return function({.type = base, .offset = offset});
    } else if (!is_default && cursor_.peek() != ";") {
        if (qualified.is_static && !qualified.is_const && !scopes_.is_global())
            source_.fail_at(first.offset, "a function has no static variables; make this one global");
        do {
            variable(qualified, base);
        } while (cursor_.accept(","));
    }
    cursor_.expect(";");
}

/// variable = name {"[" [length] "]"} ["=" initialiser]
void Parser::variable(const Qualifiers& qualified, const Type& base) {
    const Token& name = new_name();
    context_.locate(name.offset);
    Type declared = with_lengths(base);
    std::optional<Operand> value;
    if (cursor_.accept("=")) {
        value = initialiser(declared);
        declared = bounded(completed(declared, value->type), name.offset);
        value = coerce(context_, *std::move(value), declared, concat("'", name.text, "'"));
    }
    if (declared.size == 0)
        source_.fail_at(name.offset, "'", name.text,
                        declared.is_array() ? "' needs a length or an initialiser" : "' cannot be void");
    if (qualified.is_const && !value)
        source_.fail_at(name.offset, "the constant '", name.text, "' needs a value");

    Operand operand;
    if (qualified.is_const && is_constant(*value)) {
        operand = has_array(declared) ? as_table(context_, *value, name.text) : *std::move(value);
    } else {
        if (declared.values > limits::variable_values &&
            !(qualified.is_const && context_.module->has_stand_ins)) {
            source_.fail_at(Errc::limit_exceeded, name.offset, "'", name.text, "' has ", declared.values,
                            " values, but a variable has at most ", limits::variable_values);
        }
        operand = new_variable(context_, declared, name.text);
        const auto is_zero = [](ir::Value each) { return each->is_constant() && each->number == 0; };
        value && !std::ranges::all_of(value->scalars, is_zero) ? assign(context_, operand, value->scalars)
                                                               : clear(context_, operand);
    }
    if (qualified.is_const) operand.read_only = "this is const, so it cannot be changed";
    declare(name, {.operand = std::move(operand)});
}

/// initialiser = assignment | "{" [initialiser {"," initialiser} [","]] "}"
Operand Parser::initialiser(const Type& type) {
    if (cursor_.peek() != "{") {
        Operand value = assignment();
        read(context_, value);
        return value;
    }
    const Level level = deeper();
    const std::size_t offset = cursor_.take().offset;
    context_.locate(offset);
    if (type.parts() == 0 && !type.is_array() && !type.structure)
        source_.fail_at(offset, "braces make a vector, a matrix, an array or a struct, not ",
                        with_article(type));
    Operands parts;
    while (cursor_.peek() != "}") {
        parts.push_back(initialiser(type_of_part(type, parts.size())));
        if (!cursor_.accept(",")) break;
    }
    cursor_.expect("}");
    // C's `{0}` and `{}` clear anything.
    const bool clears = parts.empty() || (parts.size() == 1 && parts[0].is_literal && is_constant(parts[0]) &&
                                          parts[0].scalars[0]->number == 0);
    return clears && type.size > 0 ? zero_of(context_, type, offset)
                                   : assemble(context_, type, std::move(parts), offset);
}

/// formal = qualifiers type [name] {"[" [length] "]"}
Formal Parser::formal() {
    const Qualifiers qualified = qualifiers();
    Formal made{.offset = cursor_.peek().offset,
                .is_in = qualified.is_in || !qualified.is_out,
                .is_out = qualified.is_out,
                .is_const = qualified.is_const};
    // An array parameter can be spelled as the program's list has it.
    const bool is_stored_type =
        !starts_type() && element_type_named(cursor_.peek().text) && cursor_.peek(2) == "[";
    made.type = is_stored_type ? value_type_of(*element_type_named(cursor_.take().text)) : type();
    if (cursor_.peek().is_name()) made.name = new_name().text;
    made.type = with_lengths(made.type);
    if (made.is_const && made.is_out)
        source_.fail_at(made.offset, "a parameter that comes out cannot be const");
    context_.spend(made.type.size, made.offset);
    if (made.type.size > 0) return made;

    std::size_t rank = 0;
    Type element = made.type;
    for (; element.is_array() && element.length == 0; ++rank) element = element.part();
    if (rank == 0 || rank > Shape::max_rank || !element.is_numbers() || made.is_out) {
        source_.fail_at(
            made.offset, "a parameter cannot be ", made.is_out ? "out " : "", to_string(made.type),
            rank == 0 && !element.is_array() ? ""
                                             : "; a local array has all its lengths, as in float v[4], and a "
                                               "program's array is read-only and has none, as in float a[]");
    }
    made.type = input_of(element, rank);
    return made;
}

/// header = qualifiers type name "(" ["void" | formal {"," formal}] ")"
Overload Parser::function_header() {
    const bool is_static = qualifiers().is_static;
    const std::size_t offset = cursor_.peek().offset;
    Overload header = header_after({.type = type(), .offset = offset});
    header.is_static = is_static;
    return header;
}

Overload Parser::header_after(const Formal& result) {
    Overload header{.result = result};
    if (header.result.type.is_array() && header.result.type.size == 0)
        source_.fail_at(header.result.offset, "an array that is returned needs its length");
    const Token& name = new_name();
    header.name = name.text;
    header.offset = name.offset;
    cursor_.expect("(");
    if (cursor_.peek() == "void" && cursor_.peek(1) == ")") cursor_.take();
    if (cursor_.peek() != ")") {
        do {
            header.formals.push_back(formal());
        } while (cursor_.accept(","));
    }
    cursor_.expect(")");
    return header;
}

/// function = header (";" | body)
void Parser::function(const Formal& result) {
    Overload header = header_after(result);
    const std::string& name = header.name;
    const Symbol* symbol = scopes_.find(name);
    if (symbol != nullptr && (symbol->is_type || symbol->operand.type.kind == Type::Kind::input))
        source_.fail_at(header.offset, "'", name, "' is already ",
                        symbol->is_type ? "a struct" : "an array parameter");

    std::deque<Overload>& overloads = functions_[name];
    context_.spend(overloads.size() * (header.formals.size() + 1) / 16, header.offset);
    const auto known =
        std::ranges::find_if(overloads, [&](const Overload& each) { return takes_the_same(each, header); });
    if (known == overloads.end()) {
        header.function = &context_.module->functions.emplace_back(ir::Function{.name = name});
        overloads.push_back(header);
    } else {
        if (known->result.type != header.result.type || !passes_the_same(*known, header))
            source_.fail_at(header.offset, "'", name,
                            "' is already declared with these parameter types, but with another result or "
                            "other in and out qualifiers");
        header.function = known->function;
        *known = header;
    }
    if (cursor_.accept(";")) return;
    if (header.function->pool) source_.fail_at(header.offset, "the kernel defines '", name, "' twice");
    *header.function = function_body(header);
}

ir::Function Parser::function_body(const Overload& header) {
    std::vector<ir::Type> types;
    for (const Formal& each : header.formals) {
        for (const ir::Type scalar : each.is_in ? ir_types(each.type) : std::vector<ir::Type>())
            types.push_back(scalar);
    }
    current_ = &header;
    exits_ = {.returned = ir::new_variable("returned")};
    return builder_.function(header.name, types, [&] {
        const Scopes::Scope scope(scopes_);
        context_.locate(header.offset);
        Operands outputs = {new_variable(context_, header.result.type, header.name)};
        result_ = outputs[0];
        clear(context_, result_);
        std::size_t taken = 0;
        for (const Formal& each : header.formals) {
            context_.locate(each.offset);
            ir::Values given;
            for (; each.is_in && given.size() < each.type.size; ++taken)
                given.push_back(
                    builder_.add({.op = ir::Op::argument, .type = types[taken], .number = taken}));
            const bool is_input = each.type.kind == Type::Kind::input;
            Operand operand =
                is_input ? make_operand(each.type, given, 0) : new_variable(context_, each.type, each.name);
            each.is_in ? assign(context_, operand, given) : clear(context_, operand);
            if (each.is_out) outputs.push_back(operand);
            if (each.is_const) operand.read_only = "this is const, so it cannot be changed";
            if (!each.name.empty())
                declare({.text = each.name, .offset = each.offset}, {.operand = std::move(operand)});
        }
        cursor_.expect("{");
        builder_.region(exits_.returned, builder_.capture([&] { statements(); }));

        ir::Values results;
        for (Operand& output : outputs) {
            if (output.type.size > 0) read(context_, output);
            results.insert(results.end(), output.scalars.begin(), output.scalars.end());
        }
        return results;
    });
}

}  // namespace fragpu::compiler
