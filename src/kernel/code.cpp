#include "kernel/code.hpp"

#include <algorithm>
#include <utility>

#include "kernel/preprocessor.hpp"

namespace fragpu::kernel {
namespace {

constexpr std::size_t max_nesting = 100;

bool pair_up(const Token& open, const Token& close) {
    return (open == "(" && close == ")") || (open == "[" && close == "]") || (open == "{" && close == "}");
}

}  // namespace

Code::Code(std::string_view name, std::string_view text, const Dialect& dialect)
    : source_(name, text, Errc::compile_failed, max_kernel_bytes), tokens_(preprocess(source_, dialect)) {
    find_structure();
}

Code::Code(Source source, Tokens tokens) : source_(std::move(source)), tokens_(std::move(tokens)) {
    find_structure();
}

void Code::find_structure() {
    match_brackets();
    for (std::size_t at = 0; at < tokens_.size(); at = declarations_.back().end) {
        declarations_.push_back(declaration_at(at));
    }
}

void Code::match_brackets() {
    partners_.resize(tokens_.size());
    std::vector<std::size_t> open;
    const auto refuse_unclosed = [&] {
        source_.fail_at(tokens_[open.back()].offset, "this '", tokens_[open.back()].text,
                        "' is never closed");
    };
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        const Token& token = tokens_[at];
        if (opens(token)) open.push_back(at);
        if (open.size() > max_nesting) {
            source_.fail_at(Errc::limit_exceeded, token.offset, "brackets nest more than ", max_nesting,
                            " deep");
        }
        if (!closes(token)) continue;
        if (std::ranges::none_of(open, [&](std::size_t index) { return pair_up(tokens_[index], token); })) {
            source_.fail_at(token.offset, "this '", token.text, "' closes nothing");
        }
        if (!pair_up(tokens_[open.back()], token)) refuse_unclosed();
        partners_[at] = open.back();
        partners_[open.back()] = at;
        open.pop_back();
    }
    if (!open.empty()) refuse_unclosed();
}

Code::Declaration Code::declaration_at(std::size_t begin) const {
    using Kind = Declaration::Kind;
    bool constant = tokens_[begin] == "precision";
    bool initialised = false;
    for (std::size_t at = begin; at < tokens_.size(); at = (opens(tokens_[at]) ? partner(at) : at) + 1) {
        const Token& token = tokens_[at];
        constant = constant || token == "const";
        initialised = initialised || token == "=";
        const bool after_parameters = !initialised && at > begin && tokens_[at - 1] == ")";
        if (token == "{" && after_parameters && partner(at - 1) > begin) {
            return {Kind::function, begin, partner(at) + 1, partner(at - 1) - 1};
        }
        if (token == ";") {
            const bool only_a_type = at == begin || (!initialised && tokens_[at - 1] == "}");
            return {constant || after_parameters || only_a_type ? Kind::other : Kind::variable, begin, at + 1,
                    0};
        }
    }
    source_.fail_at(tokens_[begin].offset, "expected a function, or a declaration that ends with ';'");
}

bool Code::is_call(std::size_t at) const {
    return tokens_[at].is_name() && at + 1 < tokens_.size() && tokens_[at + 1] == "(" &&
           (at == 0 || tokens_[at - 1] != ".");
}

std::vector<TokenSpan> Code::arguments(std::size_t at) const {
    return split_at_commas(TokenSpan(tokens_).subspan(at + 2, partner(at + 1) - (at + 2)));
}

std::size_t Code::argument_count(std::size_t at) const {
    const std::size_t close = partner(at + 1);
    if (close == at + 2 || (close == at + 3 && tokens_[at + 2] == "void")) return 0;
    std::size_t count = 1;
    for (at += 2; at < close; at = (opens(tokens_[at]) ? partner(at) : at) + 1) count += tokens_[at] == ",";
    return count;
}

}  // namespace fragpu::kernel
