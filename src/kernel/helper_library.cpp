#include "kernel/helper_library.hpp"

#include <array>
#include <utility>

#include "kernel/names.hpp"
#include "kernel/token.hpp"
#include "runtime_shaders.hpp"

namespace fragpu::kernel {

enum class When { always, accurate, doubles, accurate_or_before_420 };

namespace {

struct File {
    std::string_view name;
    When when;
};

/// Each file may use those before it.
constexpr std::array files = {
    File{"math_common.glsl", When::always},
    File{"math_trig.glsl", When::accurate},
    File{"math_inverse_trig.glsl", When::accurate},
    File{"math_exp.glsl", When::accurate},
    File{"math_log.glsl", When::accurate},
    File{"classify.glsl", When::always},
    File{"classify_doubles.glsl", When::doubles},
    File{"division.glsl", When::always},
    File{"packing.glsl", When::accurate_or_before_420},
    File{"integers.glsl", When::always},
    File{"random.glsl", When::always},
    File{"f64.glsl", When::always},
    File{"f64_arithmetic.glsl", When::always},
};

bool holds(When when, const Dialect& dialect, Math math) {
    switch (when) {
        case When::accurate: return math == Math::accurate;
        case When::doubles: return dialect.doubles;
        case When::accurate_or_before_420:
            return math == Math::accurate || (!dialect.es && dialect.version < 420);
        default: return true;
    }
}

}  // namespace

struct HelperLibrary::Piece {
    When when;
    std::vector<std::string> names{};  ///< The one that it defines, and then those that it uses.
    std::string code{};
};

namespace {

using Pieces = std::vector<HelperLibrary::Piece>;

/// Going through tokens drops the comments.
void cut_into_pieces(const File& file, Pieces& pieces) {
    const Source source(file.name, runtime::shader_file(file.name), Errc::compile_failed, std::string::npos);
    const std::string_view text = source.text();
    std::size_t previous = 0;
    for (const Token& token : tokenize(source)) {
        const bool after_blank =
            text.substr(previous, token.offset - previous).find("\n\n") != std::string_view::npos;
        if (previous == 0 || (after_blank && token.spaces == 0)) pieces.push_back({file.when});
        previous = token.offset + token.text.size();

        HelperLibrary::Piece& piece = pieces.back();
        if (token.starts_line) append(piece.code, '\n', std::string(token.spaces, ' '));
        append(piece.code, token.spaces > 0 && !token.starts_line ? " " : "", token.text);
        if (token.text.starts_with(names::prefix)) piece.names.push_back(token.text);
    }
}

const Pieces& all_pieces() {
    // Never destroyed, so that the destructor of a static object can still make a program.
    static const Pieces* const all = [] {
        Pieces pieces;
        for (const File& file : files) cut_into_pieces(file, pieces);
        return new Pieces(std::move(pieces));
    }();
    return *all;
}

}  // namespace

HelperLibrary::HelperLibrary(const Dialect& dialect, Math math) {
    for (const Piece& piece : all_pieces()) {
        if (!holds(piece.when, dialect, math)) continue;
        pieces_.push_back(&piece);
        names_.insert(piece.names.at(0));
    }
}

bool HelperLibrary::defines(std::string_view name) const { return names_.contains(name); }

std::string HelperLibrary::code_for(NameSet names) const {
    std::string code;
    for (std::size_t at = pieces_.size(); at-- > 0;) {
        const Piece& piece = *pieces_[at];
        if (!names.contains(piece.names[0])) continue;
        names.insert(piece.names.begin(), piece.names.end());
        code.insert(0, piece.code);
    }
    return code;
}

}  // namespace fragpu::kernel
