#include "kernel/unroll.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "kernel/helper_library.hpp"
#include "kernel/names.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

constexpr long long max_turns = 7;
constexpr std::size_t max_tokens = 5000;  // Of the whole kernel, afterwards.

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, token.text) != words.end();
}

bool calls_any(const Code& code, std::size_t begin, std::size_t end, const NameSet& functions) {
    for (std::size_t at = begin; at < end; ++at) {
        if (code.is_call(at) && functions.contains(code.tokens()[at].text)) return true;
    }
    return false;
}

/// The supplied functions that are slow to compile for each call, and those of the kernel that reach one.
NameSet costly_functions(const Code& code, const Kernel& kernel) {
    const HelperLibrary library(kernel.dialect, kernel.options.math);
    NameSet costly;
    for (const Token& token : code.tokens()) {
        const bool cheap = is_one_of(token, {"idiv", "irem", "imod", "isnan", "isinf"});
        if (!cheap && library.defines(concat(names::helper, token.text))) costly.insert(token.text);
    }
    for (const Parameter& parameter : kernel.parameters) {
        if (parameter.is_array()) costly.erase(parameter.name);
    }
    for (std::size_t known = 0; std::exchange(known, costly.size()) != costly.size();) {
        for (const auto& [kind, begin, end, name] : code.declarations()) {
            if (kind == Code::Declaration::Kind::function && calls_any(code, begin, end, costly))
                costly.insert(code.tokens()[name].text);
        }
    }
    return costly;
}

/// `for (int counter = first; counter <= last; ++counter) body`
class Loop {
public:
    Loop(const Code& code, std::span<const Parameter> parameters, std::size_t keyword)
        : code_(code), tokens_(code.tokens()), parameters_(parameters), keyword_(keyword), at_(keyword + 1) {}

    /// All the code's tokens with this loop written out, if it is of the right kind.
    std::optional<Tokens> unrolled(const NameSet& costly) {
        if (!read_header() || !find_body() || !body_is_plain() || calls_any(code_, begin_, end_, costly))
            return std::nullopt;
        const auto turns = static_cast<std::size_t>(last_ - first_ + 1);
        if (tokens_.size() + turns * (end_ - begin_) > max_tokens) return std::nullopt;

        output_.assign(tokens_.begin(), tokens_.begin() + static_cast<std::ptrdiff_t>(keyword_));
        emit({"{"});
        for (long long value = first_; value <= last_; ++value) write_turn(value);
        emit({"}"});
        output_.insert(output_.end(), tokens_.begin() + static_cast<std::ptrdiff_t>(end_), tokens_.end());
        return std::move(output_);
    }

private:
    /// Takes the words if they all come next.
    bool accept(std::initializer_list<std::string_view> words) {
        if (at_ + words.size() >= tokens_.size() || !std::equal(words.begin(), words.end(), &tokens_[at_]))
            return false;
        at_ += words.size();
        return true;
    }

    bool accept_integer(long long& value) {
        constexpr long long largest = 1000;
        const long long sign = accept({"-"}) ? -1 : 1;
        const Token& token = tokens_[at_];
        const auto number =
            token.text.find_first_of("uU") == std::string::npos ? integer_value(token) : std::nullopt;
        value = sign * number.value_or(0);
        return number && *number <= largest && accept({token.text});
    }

    bool read_header() {
        if (!accept({"(", "int"}) || !tokens_[at_].is_name()) return false;
        counter_ = tokens_[at_].text;
        if (!accept({counter_, "="}) || !accept_integer(first_) || !accept({";", counter_})) return false;
        const bool inclusive = accept({"<="});
        if ((!inclusive && !accept({"<"})) || !accept_integer(last_) || !accept({";"})) return false;
        if (!inclusive) --last_;
        const bool counts_up = accept({"++", counter_, ")"}) || accept({counter_, "++", ")"}) ||
                               accept({counter_, "+=", "1", ")"});
        return counts_up && last_ >= first_ && last_ - first_ < max_turns;
    }

    bool find_body() {
        begin_ = at_;
        if (tokens_[begin_] == "{") {
            end_ = code_.partner(begin_) + 1;
            return true;
        }
        while (at_ < tokens_.size() && !is_one_of(tokens_[at_], {";", "{", "}", "if"})) ++at_;
        end_ = at_ + 1;
        return at_ < tokens_.size() && tokens_[at_] == ";";
    }

    bool body_is_plain() const {
        bool indexes_an_array = false;
        for (std::size_t at = begin_; at < end_; ++at) {
            if (is_one_of(tokens_[at], {"for", "while", "do", "switch", "case", "default", "break"}))
                return false;
            if (tokens_[at] == "continue" && !skips_the_rest(at)) return false;
            if (!is_counter(at)) continue;
            if (may_change(at)) return false;
            indexes_an_array = indexes_an_array || is_in_an_index(at);
        }
        return indexes_an_array;
    }

    bool is_counter(std::size_t at) const { return tokens_[at] == counter_ && tokens_[at - 1] != "."; }

    /// The innermost bracket that is open at a token of the body.
    std::size_t enclosing(std::size_t at) const {
        while (!opens(tokens_[--at]) && at > keyword_) {
            if (closes(tokens_[at])) at = code_.partner(at);
        }
        return at;
    }

    bool is_in_an_index(std::size_t at) const {
        const std::size_t name = enclosing(at) - 1;
        const auto parameter = std::ranges::find(parameters_, tokens_[name].text, &Parameter::name);
        return code_.is_call(name) && parameter != parameters_.end() && parameter->is_array();
    }

    /// Whether this use could assign the counter, hide it, or hand it to an `out` parameter.
    bool may_change(std::size_t at) const {
        const Token& before = tokens_[at - 1];
        const Token& after = tokens_[at + 1];
        if (assigns(after) || is_one_of(after, {"++", "--", "(", ".", "[", "{"}) ||
            is_one_of(before, {"++", "--", "]", "}"}))
            return true;
        if (before.is_name() && before != "return") return true;
        if (!is_one_of(before, {"(", ","}) || !is_one_of(after, {")", ",", ";"})) return false;
        const std::size_t bracket = enclosing(at);
        return !is_in_an_index(at) && !(tokens_[bracket] == "(" && is_type(tokens_[bracket - 1].text));
    }

    /// Whether this is `if (...) continue;` as a statement of the body itself, with no `else`.
    bool skips_the_rest(std::size_t at) const {
        if (tokens_[at - 1] != ")" || tokens_[at + 1] != ";" || enclosing(at) != begin_) return false;
        const std::size_t keyword = code_.partner(at - 1) - 1;
        return tokens_[keyword] == "if" && is_one_of(tokens_[keyword - 1], {"{", "}", ";"}) &&
               tokens_[at + 2] != "else";
    }

    void emit(std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words) {
            output_.push_back(tokenize(Source("", word, Errc::compile_failed, word.size())).front());
            output_.back().offset = tokens_[keyword_].offset;
            output_.back().starts_line = false;
        }
    }

    void emit_number(long long value) {
        if (value < 0) emit({"-"});
        emit({concat(std::abs(value))});
    }

    /// The counter stays a variable, as a constant could make an error of an index that is never used.
    void write_turn(long long value) {
        emit({"{", "int", counter_, "="});
        emit_number(value);
        emit({";"});
        std::size_t open_blocks = 1;
        for (std::size_t at = begin_; at < end_; ++at) {
            if (tokens_[at] == "continue") {
                emit({"{", "}", "else", "{"});
                ++open_blocks;
                ++at;
            } else if (is_counter(at) && is_in_an_index(at)) {
                emit_number(value);
            } else {
                output_.push_back(tokens_[at]);
            }
        }
        for (; open_blocks > 0; --open_blocks) emit({"}"});
    }

    const Code& code_;
    const Tokens& tokens_;
    std::span<const Parameter> parameters_;
    std::size_t keyword_, at_;
    std::size_t begin_ = 0, end_ = 0;  // The body.
    std::string_view counter_;
    long long first_ = 0, last_ = 0;
    Tokens output_;
};

}  // namespace

Code unroll_neighbourhoods(Code code, const Kernel& kernel) {
    if (code.tokens().size() >= max_tokens) return code;
    const NameSet costly = costly_functions(code, kernel);
    // From the end, so that a loop is met after those inside it, and earlier tokens keep their places.
    for (std::size_t at = code.tokens().size(); at-- > 1 && code.tokens().size() < max_tokens;) {
        if (code.tokens()[at] != "for") continue;
        if (auto tokens = Loop(code, kernel.parameters, at).unrolled(costly))
            code = Code(code.source(), std::move(*tokens));
    }
    return code;
}

}  // namespace fragpu::kernel
