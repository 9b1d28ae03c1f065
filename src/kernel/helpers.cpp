#include "kernel/helpers.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "kernel/constants.hpp"
#include "kernel/helper_library.hpp"
#include "kernel/names.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {
namespace {

/// A constant form is a macro that repeats its arguments, so nesting multiplies what the driver reads.
constexpr std::size_t max_constant_nesting = 3;

std::string function_name(std::string_view name) { return concat(names::helper, name); }
std::string constant_name(std::string_view name) { return concat(names::constant_helper, name); }

class CallFinder {
public:
    CallFinder(const Code& code, const Kernel& kernel)
        : code_(code),
          tokens_(code.tokens()),
          kernel_(kernel),
          library_(kernel.dialect, kernel.options.math) {}

    HelperCalls run() && {
        const std::vector<std::size_t> calls = find_calls();
        if (names_f64()) needed_.emplace(names::f64_words);
        if (calls.empty() && needed_.empty()) return std::move(result_);

        const std::vector<bool> constant =
            find_constant_expressions(code_, kernel_.parameters, never_constant(calls));
        for (const std::size_t at : calls) {
            const std::string& name = tokens_[at].text;
            if (!constant[at]) {
                redirect(at, function_name(name));
            } else if (library_.defines(constant_name(name))) {
                enter_constant_form(at);
                if (name != "pow") refuse_uints(at);
                redirect(at, constant_name(name));
            }
        }
        result_.code = library_.code_for(std::move(needed_));
        return std::move(result_);
    }

private:
    bool names_f64() const {
        return std::ranges::any_of(kernel_.parameters, &Parameter::is_f64) ||
               std::ranges::any_of(tokens_, [](const Token& token) { return token == "f64"; });
    }

    /// The calls that are ours. It renames the kernel's own versions of built-ins, which ES would refuse.
    std::vector<std::size_t> find_calls() {
        const auto functions = own_functions();
        const NameSet others = arrays_and_structs();
        const HelperLibrary accurate(kernel_.dialect, Math::accurate);
        std::vector<std::size_t> calls;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const std::string& name = tokens_[at].text;
            if (!code_.is_call(at) || others.contains(name)) continue;
            if (const auto own = functions.find(name); own == functions.end() || at < own->second) {
                if (library_.defines(function_name(name))) calls.push_back(at);
            } else if (accurate.defines(function_name(name))) {
                result_.names[at] = concat(names::renamed, name);
            }
        }
        return calls;
    }

    /// The token that first declares each function. Up to there, its name is still the built-in's.
    std::map<std::string_view, std::size_t> own_functions() const {
        std::map<std::string_view, std::size_t> found;
        for (const auto& [kind, begin, end, name] : code_.declarations()) {
            if (kind == Code::Declaration::Kind::function) {
                found.try_emplace(tokens_[name].text, name);
            } else if (end - begin > 4 && tokens_[end - 2] == ")" && code_.partner(end - 2) > begin + 1) {
                const std::size_t called = code_.partner(end - 2) - 1;
                const bool prototype = tokens_[called - 1].is_name() || tokens_[called - 1] == "]";
                if (prototype) found.try_emplace(tokens_[called].text, called);
            }
        }
        return found;
    }

    NameSet arrays_and_structs() const {
        NameSet found;
        for (const Parameter& parameter : kernel_.parameters) {
            if (parameter.is_array()) found.insert(parameter.name);
        }
        for (std::size_t at = 1; at < tokens_.size(); ++at) {
            if (tokens_[at - 1] == "struct") found.insert(tokens_[at].text);
        }
        return found;
    }

    /// The called functions that have neither a constant form nor a built-in to fall back on.
    std::vector<std::string_view> never_constant(const std::vector<std::size_t>& calls) const {
        std::set<std::string_view> called;
        for (const std::size_t at : calls) called.insert(tokens_[at].text);
        std::erase_if(called, [this](std::string_view name) {
            return is_built_in_function(name) || library_.defines(constant_name(name));
        });
        return {called.begin(), called.end()};
    }

    void enter_constant_form(std::size_t at) {
        while (!constant_ends_.empty() && constant_ends_.back() < at) constant_ends_.pop_back();
        constant_ends_.push_back(code_.partner(at + 1));
        if (constant_ends_.size() <= max_constant_nesting) return;
        code_.source().fail_at(Errc::limit_exceeded, tokens_[at].offset,
                               "in a constant expression, pow, idiv, irem and imod nest at most ",
                               max_constant_nesting, " deep; make this value a constant of its own");
    }

    /// NVIDIA has sign() for a uint, so a division's constant form would take one there.
    void refuse_uints(std::size_t call) const {
        for (std::size_t at = call + 2; at < code_.partner(call + 1); ++at) {
            if (code_.is_call(at) || tokens_[at + 1] == "[") {
                at = code_.partner(at + 1);
            } else if (is_uint_literal(tokens_[at])) {
                code_.source().fail_at(tokens_[at].offset, "idiv, irem and imod take an int or an ivec");
            }
        }
    }

    void redirect(std::size_t at, const std::string& name) {
        result_.names[at] = name;
        needed_.insert(name);
    }

    const Code& code_;
    const Tokens& tokens_;
    const Kernel& kernel_;
    HelperLibrary library_;
    HelperCalls result_;
    NameSet needed_;
    std::vector<std::size_t> constant_ends_;  // The ')' of each constant form that is still open.
};

}  // namespace

HelperCalls find_helper_calls(const Code& code, const Kernel& kernel) {
    return CallFinder(code, kernel).run();
}

}  // namespace fragpu::kernel
