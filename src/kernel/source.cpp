#include "kernel/source.hpp"

#include <algorithm>
#include <iterator>

#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::kernel {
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
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' && byte != '\t'; }, '?');
    return shown;
}

}  // namespace

Source::Source(std::string_view name, std::string_view text, Errc code, std::size_t max_bytes)
    : name_(name), code_(code) {
    if (text.size() > max_bytes) {
        fail(Errc::limit_exceeded, name, " is ", text.size(), " bytes long; the limit is ", max_bytes);
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail(code, name, " is saved as UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    text_.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at, 2) != "\r\n") text_ += text[at] == '\r' ? '\n' : text[at];
    }
}

void Source::renumber(std::size_t offset, std::size_t number) {
    const std::size_t line_end = text_.find('\n', offset);
    if (line_end != std::string::npos) line_numbers_[line_end + 1] = number;
}

std::size_t Source::line_number(std::size_t offset) const {
    const auto [start, number] = *std::prev(line_numbers_.upper_bound(offset));
    const std::string_view between = std::string_view(text_).substr(start, offset - start);
    return number + static_cast<std::size_t>(std::count(between.begin(), between.end(), '\n'));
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
    return concat(name_, ':', line_number(offset), ':', column, ": error: ", message, '\n',
                  printable(text.substr(first, last - first)), '\n',
                  blank_out(text.substr(first, offset - first)), '^');
}

}  // namespace fragpu::kernel
