#include "compiler/kernel/library_text.hpp"

#include <algorithm>
#include <memory>

#include "compiler/kernel/types.hpp"
#include "library_shaders.hpp"

namespace fragpu::compiler {
namespace {

/// The first declaration of `rest`.
TokenSpan leading_declaration(TokenSpan rest) {
    const bool is_constant = rest[0] == "const" || (rest[0] == "static" && rest[1] == "const");
    int depth = 0;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        depth += opens(rest[at]) ? 1 : closes(rest[at]) ? -1 : 0;
        if (depth == 0 && (rest[at] == ";" || (rest[at] == "}" && !is_constant))) return rest.first(at + 1);
    }
    return rest;
}

void add_declaration(LibraryText& text, TokenSpan declaration) {
    const TokenSpan words = declaration.subspan(declaration[0] == "static" ? 1 : 0);
    if (words[0] != "const") return text.functions[words[1].text].push_back(declaration);
    for (const TokenSpan declarator : split_at_commas(words.subspan(2))) {
        if (!text.constants.try_emplace(declarator[0].text, declaration).second)
            text.source.fail_at(declarator[0].offset, "the library already has this constant");
    }
}

std::unique_ptr<LibraryText> read_library() {
    auto text =
        std::make_unique<LibraryText>(LibraryText{Source("library", "", Errc::compile_failed, SIZE_MAX)});
    for (const std::string_view name : library::shader_names())
        text->source.add(name, library::shader_file(name));
    text->tokens = tokenize(text->source);
    for (TokenSpan rest = text->tokens; !rest.empty();) {
        const TokenSpan declaration = leading_declaration(rest);
        add_declaration(*text, declaration);
        rest = rest.subspan(declaration.size());
    }
    return text;
}

/// What a generic word stands for, or the word itself.
std::string meaning_of(const std::string& word, Scalar real, Scalar other, std::size_t width) {
    if (word == "number" || word == "integer") return to_string(numbers(other));
    if (word == "integer64") return other == Scalar::int32 ? "int64" : "uint64";
    if (word == "realC") return real == Scalar::float32 ? "complex" : "dcomplex";
    if (word == "boolN") return to_string(numbers(Scalar::boolean, width));
    if (!word.starts_with("real")) return word;
    const std::string size = word.substr(4);
    if (size.empty() || size == "N") return to_string(numbers(real, size.empty() ? 1 : width));
    const std::optional<Type> shape = type_named((size.size() == 1 ? "vec" : "mat") + size);
    return shape ? to_string(shape->of(real)) : word;
}

}  // namespace

const LibraryText& library_text() {
    // Never destroyed, for those who compile at exit.
    static const LibraryText* const text = read_library().release();
    return *text;
}

std::vector<Tokens> instances_of(TokenSpan function) {
    const TokenSpan header = {function.begin(), std::find(function.begin(), function.end(), ")")};
    const auto has = [header](std::string_view word) {
        return std::find(header.begin(), header.end(), word) != header.end();
    };
    const bool has_real = std::ranges::any_of(header, [](const Token& each) {
        return each.text.starts_with("real") &&
               meaning_of(each.text, Scalar::float32, Scalar::int32, 1) != each.text;
    });
    const bool has_number = has("number");
    const bool has_other = has_number || has("integer") || has("integer64");
    const std::size_t widths = has("realN") || has("boolN") ? 4 : 1;

    std::vector<Tokens> instances;
    for (const Scalar real : {Scalar::float32, Scalar::float64}) {
        for (const Scalar other : {Scalar::int32, Scalar::uint32, Scalar::float32, Scalar::float64}) {
            const bool is_meant = (has_real || real == Scalar::float32) &&
                                  (has_other || other == Scalar::int32) &&
                                  (has_number || numbers(other).holds_integers());
            for (std::size_t width = 1; is_meant && width <= widths; ++width) {
                Tokens& instance = instances.emplace_back(function.begin(), function.end());
                if (!has_real && !has_other && widths == 1) continue;
                for (Token& token : instance) token.text = meaning_of(token.text, real, other, width);
            }
        }
    }
    return instances;
}

}  // namespace fragpu::compiler
