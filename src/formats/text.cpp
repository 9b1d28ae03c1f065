#include "formats/text.hpp"

#include <algorithm>
#include <charconv>

#include "support/characters.hpp"
#include "support/text.hpp"

namespace fragpu::formats {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::optional<std::size_t> count_in(std::string_view text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return count;
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && continues_character(text[length])) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    return concat('\'', shown, length < text.size() ? "...'" : "'");
}

std::string listed(std::span<const std::string> names) {
    constexpr std::size_t most = 20;
    std::string list;
    for (std::size_t k = 0; k < std::min(names.size(), most); ++k)
        append(list, k > 0 ? ", " : "", in_quotes(names[k]));
    return names.size() > most ? concat(list, " and ", names.size() - most, " more") : list;
}

}  // namespace fragpu::formats
