#include "kernel/f64_misuse.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

/// The function that does an operator's work, or nothing.
std::string_view f64_function_for(std::string_view symbol) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> functions = {
        {{"+", "f64_add"},
         {"+=", "f64_add"},
         {"++", "f64_add"},
         {"-", "f64_sub or f64_neg"},
         {"-=", "f64_sub"},
         {"--", "f64_sub"},
         {"*", "f64_mul"},
         {"*=", "f64_mul"},
         {"/", "f64_div"},
         {"/=", "f64_div"},
         {"==", "f64_eq"},
         {"!=", "f64_ne"},
         {"<", "f64_lt"},
         {"<=", "f64_le"},
         {">", "f64_gt"},
         {">=", "f64_ge"}}};
    for (const auto& [each, function] : functions) {
        if (each == symbol) return function;
    }
    return {};
}

class F64Checker {
public:
    F64Checker(const Code& code, std::span<const Parameter> parameters)
        : code_(code), tokens_(code.tokens()) {
        for (const char* name : {"to_f64", "f64_add", "f64_sub", "f64_mul", "f64_div", "f64_sqrt", "f64_neg",
                                 "f64_abs", "f64_select"}) {
            calls_[name] = true;
        }
        for (const Parameter& parameter : parameters)
            note(parameter.is_array() ? calls_ : globals_, parameter.name, parameter.is_f64());
    }

    void run() {
        for (const Code::Declaration& declaration : code_.declarations()) {
            locals_.clear();
            const bool function = declaration.kind == Code::Declaration::Kind::function;
            for (std::size_t at = declaration.begin; at < declaration.end; ++at) {
                if (is(at, "struct") && at + 1 < declaration.end) structs_.insert(tokens_[at + 1].text);
                note_declarators(at, function ? locals_ : globals_);
            }
            for (std::size_t at = declaration.begin; at < declaration.end; ++at) check(at);
        }
    }

private:
    /// For each name, whether all its declarations make it an f64.
    using Names = std::map<std::string_view, bool>;

    static void note(Names& names, std::string_view name, bool is_f64) {
        bool& always = names.try_emplace(name, true).first->second;
        always = always && is_f64;
    }

    bool is(std::size_t at, std::string_view text) const {
        return at < tokens_.size() && tokens_[at] == text;
    }
    bool is_name(std::size_t at) const { return at < tokens_.size() && tokens_[at].is_name(); }
    std::size_t after(std::size_t at) const { return (opens(tokens_[at]) ? code_.partner(at) : at) + 1; }

    bool names_type(std::size_t at) const {
        return is_name(at) && (is_type(tokens_[at].text) || structs_.contains(tokens_[at].text));
    }

    /// If a type is at `at`, notes what follows it, such as `a = b, c[2]`. An array of f64 is not one.
    void note_declarators(std::size_t at, Names& variables) {
        if (!names_type(at)) return;
        const bool is_f64 = is(at, "f64") && !is(at + 1, "[");
        ++at;
        if (is(at, "[") || is(at, "{")) at = after(at);
        for (; is_name(at) && !names_type(at) && !is_keyword(tokens_[at].text); ++at) {
            note(is(at + 1, "(") ? calls_ : variables, tokens_[at].text, is_f64 && !is(at + 1, "["));
            while (at < tokens_.size() && !is(at, ",") && !is(at, ";") && !is(at, "{") &&
                   !closes(tokens_[at]) && !(names_type(at) && is_name(at + 1))) {
                at = after(at);
            }
            if (!is(at, ",")) return;
        }
    }

    bool is_f64_value(std::size_t at) const {
        if (!is_name(at) || is(at - 1, ".") || is(at + 1, ".") || is(at + 1, "[")) return false;
        const std::string_view name = tokens_[at].text;
        const auto says = [name](const Names& names, bool if_absent) {
            const auto found = names.find(name);
            return found == names.end() ? if_absent : found->second;
        };
        if (code_.is_call(at)) return says(calls_, false) && !is_built_in_function(name);
        return says(locals_, says(globals_, false)) && says(globals_, true);
    }

    void check(std::size_t first) const {
        if (!is_f64_value(first)) return;
        std::size_t last = code_.is_call(first) ? code_.partner(first + 1) : first;
        while (is(first - 1, "(") && is(last + 1, ")") && !is_name(first - 2) && !is(first - 2, "]")) {
            --first;
            ++last;
        }
        for (const std::size_t at : {first - 1, last + 1}) {
            const std::string_view function = at < tokens_.size() ? f64_function_for(tokens_[at].text) : "";
            if (!function.empty()) refuse(at, "an f64 has no '", tokens_[at].text, "'; use ", function);
        }
        if (is(first - 1, "?") && is(last + 1, ":"))
            refuse(first - 1, "an f64 has no '?:'; use f64_select(condition, a, b)");
        for (const std::string_view type : {"float", "int", "uint"}) {
            if (is(first - 2, type) && is(first - 1, "(") && is(last + 1, ")"))
                refuse(first - 2, "to convert an f64, use f64_to_", type);
        }
    }

    template <class... Parts>
    [[noreturn]] void refuse(std::size_t at, const Parts&... parts) const {
        code_.source().fail_at(tokens_[at].offset, parts...);
    }

    const Code& code_;
    const Tokens& tokens_;
    std::set<std::string_view> structs_;
    Names calls_, globals_, locals_;
};

}  // namespace

void refuse_f64_misuse(const Code& code, std::span<const Parameter> parameters) {
    F64Checker(code, parameters).run();
}

}  // namespace fragpu::kernel
