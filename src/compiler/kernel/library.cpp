#include "compiler/kernel/library.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/kernel/library_text.hpp"
#include "compiler/kernel/parser.hpp"
#include "compiler/passes/passes.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler {

struct Library::Entry : Overload {
    Tokens tokens{};
    std::optional<ir::Function> code{};
};

/// One declaration of constants, which lives in its parser's scope.
struct Library::Constants {
    Constants(Library& library, TokenSpan tokens)
        : context(library_text().source, library, nullptr), parser(context, tokens) {
        parser.declaration();
    }

    Context context;
    Parser parser;
};

namespace {

using ir::Op;

/// What a function of primitives.glsl stands for.
ir::Value primitive(ir::Builder& builder, Library& library, const Overload& overload,
                    const ir::Values& arguments) {
    using Entry = std::pair<std::string_view, Op>;
    static constexpr std::array<Entry, 13> operations = {{{"floor", Op::floor},
                                                          {"trunc", Op::trunc},
                                                          {"rough_trunc", Op::trunc},
                                                          {"rough_sqrt", Op::sqrt},
                                                          {"abs", Op::absolute},
                                                          {"keep", Op::keep},
                                                          {"min", Op::minimum},
                                                          {"max", Op::maximum},
                                                          {"driver_fma", Op::fma},
                                                          {"high_product", Op::high_product},
                                                          {"low_word", Op::low_word},
                                                          {"high_word", Op::high_word},
                                                          {"of_words", Op::of_words}}};
    const std::string_view name = overload.name;
    const ir::Type type = ir_type(overload.result.type.scalar);
    if (const auto found = std::ranges::find(operations, name, &Entry::first); found != operations.end())
        return ir::Arithmetic(builder, library, false).op(found->second, arguments);
    if (name.starts_with("unguarded_"))
        return builder.op(name.ends_with("quotient") ? Op::divide : Op::remainder, arguments);
    if (!name.starts_with("driver_")) return builder.bitcast(type, arguments[0]);
    return builder.add(
        {.op = Op::native, .type = type, .operands = arguments, .name = name.substr(name.find('_') + 1)});
}

}  // namespace

Library::Library(const Target& target, bool soft_doubles) : target_(target), soft_doubles_(soft_doubles) {
    library_text();
}

Library::~Library() = default;

Overloads Library::overloads(const std::string& name, bool with_static) {
    const auto named = [&](const std::string& wanted, auto accepts) {
        Overloads found;
        if (!library_text().functions.contains(wanted)) return found;
        for (const Entry& entry : entries(wanted)) {
            if ((with_static || !entry.is_static) && accepts(entry)) found.push_back(&entry);
        }
        return found;
    };
    Overloads found = named(name == "real" ? "real_part" : name, [](const Entry& /*entry*/) { return true; });
    if (!found.empty() || !name.ends_with('f')) return found;
    return named(name.substr(0, name.size() - 1),
                 [](const Entry& entry) { return entry.formals[0].type == numbers(Scalar::float32); });
}

ir::Values Library::call(ir::Builder& builder, const Overload& overload, const ir::Values& arguments,
                         bool may_be_fast) {
    const bool is_variable =
        std::ranges::any_of(arguments, [](ir::Value each) { return !each->is_constant(); });
    const Overloads fast =
        may_be_fast && is_variable ? overloads("fast_" + overload.name, true) : Overloads();
    const auto is_alike = [](const Formal& a, const Formal& b) {
        return a.type == b.type && a.is_out == b.is_out;
    };
    const auto twin = std::ranges::find_if(fast, [&](const Overload* each) {
        return std::ranges::equal(each->formals, overload.formals, is_alike);
    });
    const Overload& chosen = twin != fast.end() ? **twin : overload;
    const ir::Function* function = compiled(chosen);
    return function != nullptr ? call_routine(builder, *function, arguments)
                               : ir::Values{primitive(builder, *this, chosen, arguments)};
}

ir::Value Library::call(ir::Builder& builder, std::string_view name, const ir::Values& arguments) {
    const Overload* overload = exactly(std::string(name), arguments);
    if (overload == nullptr)
        fail(Errc::compile_failed, "this is a bug in fragpu's compiler: its library lacks ", name);
    return call(builder, *overload, arguments)[0];
}

std::optional<Operand> Library::constant(ir::Builder& builder, const std::string& name) {
    if (name == "driver_fuses" || name == "doubles_are_soft")
        return make_operand(numbers(Scalar::boolean),
                            {builder.boolean(name == "driver_fuses" ? target_.fuses : soft_doubles_)}, 0);
    const auto declared = library_text().constants.find(name);
    if (declared == library_text().constants.end()) return std::nullopt;
    std::unique_ptr<Constants>& parsed = constants_[name];
    if (!parsed) parsed = std::make_unique<Constants>(*this, declared->second);
    return parsed->parser.scopes().find(name)->operand;
}

const ir::Function* Library::compiled(const Overload& overload) {
    std::deque<Entry>& all = entries(overload.name);
    Entry& entry = *std::ranges::find_if(all, [&](const Entry& each) { return &each == &overload; });
    if (entry.tokens.back() == ";") return nullptr;
    if (!entry.code) {
        Context context(library_text().source, *this, nullptr);
        Parser parser(context, entry.tokens);
        ir::Function code = prepare_routine(parser.function_body(parser.function_header()));
        code.cost = cost_of(code.body);
        code.loops = loops_in(code.body);
        entry.code = std::move(code);
    }
    return &*entry.code;
}

std::vector<std::string> Library::names() {
    std::vector<std::string> all;
    for (const auto& [name, declarations] : library_text().functions) all.push_back(name);
    return all;
}

const Overload* Library::exactly(const std::string& name, const ir::Values& arguments) {
    if (!library_text().functions.contains(name)) return nullptr;
    const auto fits = [](ir::Value argument, const Formal& formal) {
        return formal.type.is_scalar() && formal.is_in && argument->type == ir_type(formal.type.scalar);
    };
    for (const Entry& entry : entries(name)) {
        if (std::equal(arguments.begin(), arguments.end(), entry.formals.begin(), entry.formals.end(), fits))
            return &entry;
    }
    return nullptr;
}

std::deque<Library::Entry>& Library::entries(const std::string& name) {
    if (const auto known = entries_.find(name); known != entries_.end()) return known->second;
    std::deque<Entry> made;
    Context context(library_text().source, *this, nullptr);
    for (const TokenSpan declaration : library_text().functions.at(name)) {
        for (Tokens& instance : instances_of(declaration)) {
            Overload header = Parser(context, instance).function_header();
            made.push_back({std::move(header), std::move(instance)});
        }
    }
    return entries_[name] = std::move(made);
}

}  // namespace fragpu::compiler
