#include "compiler/syntax/source.hpp"

#include <algorithm>
#include <iterator>

#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler {
namespace {

/// The blank text that is as wide as `text`. Tabs stay, so that a caret lines up at any tab width.
std::string blank_out(std::string_view text) {
    std::string blanks;
    for (const char byte : text) {
        if (!continues_character(byte)) blanks += byte == '\t' ? '\t' : ' ';
    }
    return blanks;
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::replace_if(
        shown.begin(), shown.end(),
        [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; }, '?');
    return shown;
}

}  // namespace

Source::Source(std::string_view name, std::string_view text, Errc code, std::size_t max_bytes)
    : code_(code), max_bytes_(max_bytes) {
    add(name, text);
}

std::size_t Source::add(std::string_view name, std::string_view text) {
    const bool is_first = known_lines_.empty();
    if (text_.size() + text.size() > max_bytes_) {
        fail(Errc::limit_exceeded, is_first ? "" : "the kernel with ", name, " is ",
             text_.size() + text.size(), " bytes long; the limit is ", max_bytes_);
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail(code_, name, " is saved as UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (!is_first) text_ += '\n';
    const std::size_t start = text_.size();
    known_lines_[start] = {std::string(name), 1};
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c != '\r' || text.substr(at, 2) != "\r\n") text_ += c == '\r' ? '\n' : c;
    }
    for (std::size_t at = start; (at = text_.find('\n', at)) != std::string::npos; ++at)
        line_ends_.push_back(at);
    return start;
}

void Source::renumber(std::size_t offset, std::size_t number) { renumber(offset, number, file_name(offset)); }

void Source::renumber(std::size_t offset, std::size_t number, std::string_view file) {
    const std::size_t line_end = text_.find('\n', offset);
    if (line_end != std::string::npos)
        known_lines_.try_emplace(line_end + 1, Line{std::string(file), number});
}

Source::Line Source::line_at(std::size_t offset) const {
    const auto& [start, known] = *std::prev(known_lines_.upper_bound(offset));
    const auto next_end = [this](std::size_t from) {
        return std::lower_bound(line_ends_.begin(), line_ends_.end(), from);
    };
    return {known.file, known.number + static_cast<std::size_t>(next_end(offset) - next_end(start))};
}

std::string Source::report(std::size_t offset, std::string_view message) const {
    constexpr std::size_t context = 100;  // Bytes shown on either side of the caret.
    const std::string_view text = text_;
    offset = std::min(offset, text.size());
    const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;  // npos + 1 is 0.
    const std::size_t line_end = std::min(text.find('\n', offset), text.size());
    const std::size_t column = blank_out(text.substr(line_start, offset - line_start)).size() + 1;

    std::size_t first = offset - std::min(offset - line_start, context);
    std::size_t last = std::min(line_end, offset + context);
    while (first < offset && continues_character(text[first])) ++first;
    while (last < line_end && last > offset && continues_character(text[last])) --last;
    const Line line = line_at(offset);
    return concat(line.file, ':', line.number, ':', column, ": error: ", printable(message), '\n',
                  printable(text.substr(first, last - first)), '\n',
                  blank_out(text.substr(first, offset - first)), '^');
}

}  // namespace fragpu::compiler
