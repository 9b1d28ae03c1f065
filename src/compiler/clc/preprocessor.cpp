#include "compiler/clc/preprocessor.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "clc_shaders.hpp"
#include "compiler/clc/build_options.hpp"
#include "compiler/clc/headers.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/syntax/directives.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler::clc {
namespace {

bool is_in_double_quotes(const Token& token) {
    return token.kind == Token::Kind::string && token.text[0] == '"';
}

/// With one space where they had any.
std::string as_written(TokenSpan tokens) {
    std::string text;
    for (const Token& token : tokens) append(text, !text.empty() && token.spaces > 0 ? " " : "", token.text);
    return text;
}

/// The offsets of these tokens never show, as a macro's tokens are where it was used.
const Tokens& predefined_macros() {
    static const Tokens tokens = tokenize(
        Source("", fragpu::clc::shader_file("macros.cl"), Errc::compile_failed, limits::source_bytes),
        Dialect::c);
    return tokens;
}

class CDirectives final : public Directives {
public:
    CDirectives(Source& source, const SourceFile& file, const BuildOptions& options)
        : Directives(source, Dialect::c),
          source_(source),
          file_(file),
          options_(options),
          headers_(source, file.include, options.folders) {
        macros().define("__LINE__", 0);  // These two are filled in at each use.
        macros().define("__FILE__", 0);
        macros().define("__OPENCL_C_VERSION__", options.version);
        if (options.has_fast_math) macros().define("__FAST_RELAXED_MATH__", 1);
    }

    Preprocessed run() {
        read(predefined_macros());
        for (const std::string& definition : options_.definitions)
            read_text("build options", "#define " + definition);
        read_text(file_.name, file_.text);
        return {finish(), options_.has_fast_math, options_.has_single_constants, says_precise_};
    }

private:
    void read_text(std::string_view name, std::string_view text) {
        read(tokenize(source_, Dialect::c, source_.add(name, text)));
    }

    /// A warning shows only under -Werror.
    void warn(const Token& token, const std::string& message) const {
        if (options_.refuses_warnings) source_.fail_at(token.offset, message, " (-Werror)");
    }

    void carry_out(const Token& name, TokenSpan rest) override {
        if (name == "define") {
            if (define(name, rest))
                warn(rest[0], concat("'", rest[0].text, "' is already defined as something else"));
        } else if (name == "include") {
            include(name, rest);
        } else if (name == "pragma") {
            pragma(name, rest);
        } else if (name == "line") {
            renumber(name, rest, macros().expand({rest.begin(), rest.end()}));
        } else if (name.kind == Token::Kind::number) {
            // Another preprocessor's output marks its lines so, and may add flags.
            renumber(name, rest, rest.empty() ? Tokens{name} : Tokens{name, rest[0]});
        } else if (name == "error") {
            source_.fail_at(name.offset, "#error ", as_written(rest));
        } else if (name == "warning") {
            warn(name, "#warning " + as_written(rest));
        } else {
            refuse_strays(source_, Dialect::c, {&name, 1});
            source_.fail_at(name.offset, "OpenCL C has no #", name.text);
        }
    }

    void include(const Token& directive, TokenSpan rest) {
        const bool is_computed = !rest.empty() && rest[0].is_name();
        const Tokens computed = is_computed ? macros().expand({rest.begin(), rest.end()}) : Tokens();
        const TokenSpan words = is_computed ? TokenSpan(computed) : rest;
        const bool is_quoted = !words.empty() && is_in_double_quotes(words[0]);
        const auto close = std::find(words.begin(), words.end(), ">");
        std::string name;
        if (is_quoted) {
            name = words[0].text.substr(1, words[0].text.size() - 2);
        } else if (close != words.end() && words[0] == "<") {
            name = as_written({words.begin() + 1, close});
        }
        if (name.empty() || name.find('\0') != std::string::npos)
            source_.fail_at(directive.offset, "#include needs a file's name, as \"name\" or <name>");
        if (open_files_.size() == limits::include_depth) {
            source_.fail_at(Errc::limit_exceeded, rest[0].offset, "files are included more than ",
                            limits::include_depth, " deep; one that includes itself needs #pragma once");
        }
        const std::string_view includer = open_files_.empty() ? file_.name : open_files_.back()->path;
        Headers::File& file = headers_.find(name, is_quoted ? includer : "", rest[0].offset);
        if (file.is_read_once) return;
        open_files_.push_back(&file);
        read(file.tokens);
        open_files_.pop_back();
    }

    /// Other pragmas are hints, or ask for what is always on.
    void pragma(const Token& directive, TokenSpan words) {
        if (words.empty()) return;
        if (words[0] == "once" && !open_files_.empty()) headers_.read_only_once(*open_files_.back());
        if (words[0] == "pack" || words[0] == "push_macro" || words[0] == "pop_macro") {
            source_.fail_at(directive.offset, "OpenCL C has no #pragma ", words[0].text,
                            words[0] == "pack" ? "; use __attribute__((packed))" : "");
        }
        if (words.size() == 3 && words[1] == "FP_CONTRACT" && words[2] == "OFF") says_precise_ = true;
        const bool enables = words.size() == 5 && words[1] == "EXTENSION" && words[4] == "enable";
        if (enables && words[2] != "all" && !macros().defines(words[2].text))
            warn(directive, concat("fragpu does not have the extension ", words[2].text));
    }

    /// `words` are what the directive's `rest` stands for.
    void renumber(const Token& directive, TokenSpan rest, const Tokens& words) {
        const std::string_view digits = words.empty() ? std::string_view() : words[0].text;
        std::int32_t number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        const bool has_file = words.size() > 1;
        if (error != std::errc() || end != digits.data() + digits.size() ||
            (has_file && !is_in_double_quotes(words[1]))) {
            source_.fail_at(directive.offset, "#line needs a number, and then perhaps a name in quotes");
        }
        const std::size_t offset = rest.empty() ? directive.offset : rest.back().offset;
        const std::string file = has_file ? unescaped(source_, words[1]) : source_.file_name(offset);
        // Every later #line keeps a copy of the name.
        source_.renumber(offset, static_cast<std::size_t>(number), file.substr(0, max_token_length));
    }

    /// Carries out each `_Pragma("...")`, and removes it.
    void rewrite_text(Tokens& text) override {
        auto kept = std::find(text.begin(), text.end(), "_Pragma");
        for (auto at = kept; at != text.end(); ++at) {
            if (*at != "_Pragma") {
                *kept++ = std::move(*at);
                continue;
            }
            if (text.end() - at < 4 || at[1] != "(" || !is_in_double_quotes(at[2]) || at[3] != ")")
                source_.fail_at(at->offset, "_Pragma needs a string in brackets, as in _Pragma(\"unroll\")");
            pragma(*at, words_of(at[2]));
            at += 3;
        }
        text.erase(kept, text.end());
    }

    Tokens words_of(const Token& string) const {
        const std::string text = unescaped(source_, string);
        try {
            return tokenize(Source("", text, Errc::compile_failed, text.size()), Dialect::c);
        } catch (const Error&) {
            source_.fail_at(string.offset, "this string is not a pragma");
        }
    }

    /// Makes integers of the names and character constants.
    void rewrite_condition(Tokens& condition) override {
        Tokens integers;
        for (const Token& token : condition) {
            const bool is_character = token.kind == Token::Kind::string && token.text[0] == '\'';
            if (!is_character && !token.is_name()) {
                integers.push_back(token);
                continue;
            }
            const std::int64_t value = is_character      ? character_value(source_, token)
                                       : token == "true" ? 1
                                                         : 0;
            if (value < 0) integers.push_back({Token::Kind::punctuation, "-", token.offset});
            integers.push_back({Token::Kind::number, concat(value < 0 ? -value : value), token.offset});
        }
        condition = std::move(integers);
    }

    Source& source_;
    const SourceFile& file_;
    const BuildOptions& options_;
    Headers headers_;
    std::vector<Headers::File*> open_files_;
    bool says_precise_ = false;
};

}  // namespace

Preprocessed preprocess(Source& source, const SourceFile& file) {
    const BuildOptions options = read_build_options(file.options);
    if (options.needs_rounded_division) {
        fail(Errc::compile_failed, file.name,
             ": error: -cl-fp32-correctly-rounded-divide-sqrt asks for more than fragpu's floats promise");
    }
    return CDirectives(source, file, options).run();
}

}  // namespace fragpu::compiler::clc
