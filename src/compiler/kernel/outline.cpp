#include "compiler/kernel/outline.hpp"

#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

/// From the type before `gpu` onwards. A prototype comes before the definition, so the last is taken.
TokenSpan header_of_gpu(const Kernel& kernel) {
    const TokenSpan tokens = kernel.tokens;
    for (std::size_t at = tokens.size(); at-- > 2;) {
        const Token& type = tokens[at - 2];
        const bool may_be_type = type.is_name() && type != "return" && type != "else" && type != "do";
        if (may_be_type && tokens[at - 1] == "gpu" && tokens[at] == "(") return tokens.subspan(at - 2);
    }
    refuse_without_gpu(kernel);
}

}  // namespace

Calls calls_in(TokenSpan tokens) {
    Calls calls;
    std::vector<std::size_t*> open;  // For each open bracket, its count if it belongs to a first call.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (opens(token)) {
            const bool is_first =
                token == "(" && at > 0 && tokens[at - 1].is_name() && !calls.contains(tokens[at - 1].text);
            const bool is_empty = at + 1 < tokens.size() && tokens[at + 1] == ")";
            open.push_back(is_first ? &(calls[tokens[at - 1].text] = is_empty ? 0 : 1) : nullptr);
        } else if (!open.empty() && closes(token)) {
            open.pop_back();
        } else if (!open.empty() && token == "," && open.back() != nullptr) {
            ++*open.back();
        }
    }
    return calls;
}

Outline outline_of(std::string_view source, const ProgramOptions& options, const Target& target) {
    const Kernel kernel = read_kernel("", source, options, target);
    Library library(target, true);
    Module module(kernel, library);
    Context context(kernel.source, library, &module);
    read_signature(module, Parser(context, header_of_gpu(kernel)).function_header());
    return {module.indices, std::move(module.results), calls_in(kernel.tokens)};
}

}  // namespace fragpu::compiler
