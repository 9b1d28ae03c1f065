#include "kernel/signature.hpp"

#include <algorithm>
#include <iterator>

#include <fragpu/shape.hpp>

#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

const Code::Declaration& find_gpu(const Code& code) {
    const Code::Declaration* found = nullptr;
    for (const Code::Declaration& declaration : code.declarations()) {
        const Token& name = code.tokens()[declaration.name];
        if (declaration.kind != Code::Declaration::Kind::function || name != "gpu") continue;
        if (found != nullptr) code.source().fail_at(name.offset, "the kernel defines 'gpu' twice");
        found = &declaration;
    }
    if (found == nullptr) {
        code.source().fail_at(code.tokens().empty() ? 0 : code.tokens()[0].offset,
                              "the kernel must define a function 'gpu', such as 'float gpu(int i) { ... }'");
    }
    return *found;
}

/// Without the qualifiers that make no difference to a caller. The last token is never one.
Tokens essentials(TokenSpan tokens) {
    Tokens kept;
    std::ranges::copy_if(tokens, std::back_inserter(kept), [&](const Token& token) {
        if (&token == &tokens.back()) return true;
        return token != "const" && token != "in" && token != "precise" && !is_precision(token.text);
    });
    return kept;
}

Result result_of(const Source& source, const Token& type, const std::string& name) {
    if (type == "bool") return {name, type.text, ElementType::uint8};
    const auto element = element_type_named(type.text);
    if (!element) {
        source.fail_at(type.offset, "a result cannot be '", type.text,
                       "'; it is float, vec2, vec4, int, uint, bool, double or f64");
    }
    if (!can_store(type.text, *element)) {
        source.fail_at(type.offset, "in GLSL, an element of type ", type.text, " is a ", glsl_type(*element));
    }
    return {name, type.text, *element};
}

void add_parameter(Signature& signature, const Source& source, TokenSpan written) {
    const Tokens words = essentials(written);
    const std::size_t offset = written.empty() ? signature.offset : written[0].offset;
    if (words.size() == 3 && words[0] == "out") {
        if (!words[2].is_name()) source.fail_at(words[2].offset, "expected the result's name");
        signature.results.push_back(result_of(source, words[1], words[2].text));
        return;
    }
    if (words.empty() || words.size() > 2 || words[0] != "int") {
        source.fail_at(offset, "'gpu' takes indices such as 'int i', then any results such as 'out float x'");
    }
    if (!signature.results.empty()) source.fail_at(offset, "the indices of 'gpu' come before its results");
    if (signature.indices.size() == Shape::max_rank) source.fail_at(offset, "'gpu' takes at most 4 indices");
    signature.indices.push_back(words.size() == 2 ? words[1].text : "");
}

}  // namespace

Signature read_signature(const Code& code) {
    const Source& source = code.source();
    const Code::Declaration& gpu = find_gpu(code);
    Signature signature;
    signature.offset = code.tokens()[gpu.name].offset;
    for (const TokenSpan parameter : code.arguments(gpu.name)) add_parameter(signature, source, parameter);
    if (signature.indices.empty()) source.fail_at(signature.offset, "'gpu' needs an index: 'gpu(int i)'");

    const Tokens type = essentials(TokenSpan(code.tokens()).subspan(gpu.begin, gpu.name - gpu.begin));
    if (type.size() != 1) {
        source.fail_at(code.tokens()[gpu.begin].offset,
                       "expected one type before 'gpu', or a ';' before that");
    }
    if ((type[0] == "void") == signature.results.empty()) {
        source.fail_at(type[0].offset, "'gpu' either returns a value, or is void and has 'out' results");
    }
    if (type[0] != "void") signature.results.push_back(result_of(source, type[0], ""));
    return signature;
}

}  // namespace fragpu::kernel
