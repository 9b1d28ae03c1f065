#include "compiler/clc/checker/parser.hpp"

#include <memory>
#include <utility>

#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc {

std::unique_ptr<const Unit> build(std::span<const SourceFile> sources, Linking linking) {
    auto unit =
        std::make_unique<Unit>(Unit{.source = Source("", "", Errc::compile_failed, limits::source_bytes)});
    checker::Context context(*unit);
    checker::Linker linker(context);
    // One source that has not asked for it is enough to keep the maths accurate.
    unit->has_fast_math = !sources.empty();
    for (const SourceFile& file : sources) {
        const Preprocessed text = preprocess(unit->source, file);
        unit->has_fast_math = unit->has_fast_math && text.has_fast_math;
        unit->says_precise = unit->says_precise || text.says_precise;
        linker.start_source();
        checker::Parser(context, linker, text).translation_unit();
    }
    linker.finish(linking);
    return unit;
}

namespace checker {

Parser::Scope::Scope(Parser& parser) : parser_(parser) {
    parser.symbols_.open_scope();
    parser.tags_.open_scope();
}

Parser::Scope::~Scope() {
    parser_.symbols_.close_scope();
    parser_.tags_.close_scope();
}

void Parser::translation_unit() {
    Statements none;
    try {
        while (!cursor_.at_end()) {
            if (!cursor_.accept(";")) declaration(none);
        }
    } catch (const LeftOut& left_out) {
        // It is in no function or constant that could be refused alone.
        context_.fail_at(left_out.offset, left_out.what());
    }
}

const Token& Parser::identifier(std::string_view what) {
    if (!is_identifier(cursor_.peek())) cursor_.refuse(what);
    return cursor_.take();
}

bool Parser::accept(Keyword word) {
    if (keyword() != word) return false;
    cursor_.take();
    return true;
}

/// Skips one token, and if that opens a bracket, all up to its end.
void Parser::skip_brackets() {
    std::size_t open = 0;
    do {
        if (cursor_.at_end() || (open == 0 && closes(cursor_.peek()))) cursor_.refuse("brackets in pairs");
        const Token& token = cursor_.take();
        if (opens(token)) ++open;
        if (closes(token)) --open;
    } while (open > 0);
}

void Parser::declare(const Token& name, Symbol symbol) {
    if (symbols_.find_in_this_scope(name.text) != nullptr)
        context_.fail_at(name.offset, "'", name.text, "' is already declared in this scope");
    symbols_.add(name.text, std::move(symbol));
}

}  // namespace checker
}  // namespace fragpu::compiler::clc
