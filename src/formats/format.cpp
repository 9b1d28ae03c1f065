#include "formats/format.hpp"

#include <string>
#include <utility>

#include "formats/text.hpp"

namespace fragpu::formats {

std::optional<Format> format_named(std::string_view name) {
    using enum Format;
    constexpr std::pair<std::string_view, Format> extensions[] = {
        {".npy", npy}, {".npz", npz},  {".csv", table}, {".tsv", table}, {".txt", table},
        {".png", png}, {".jpg", jpeg}, {".jpeg", jpeg}, {".tif", tiff},  {".tiff", tiff}};
    const std::string lower = lower_case(name);
    for (const auto& [extension, format] : extensions) {
        if (lower.ends_with(extension)) return format;
    }
    return std::nullopt;
}

std::optional<Format> format_starting(std::string_view bytes) {
    using enum Format;
    using namespace std::string_view_literals;
    constexpr std::pair<std::string_view, Format> signatures[] = {
        {"\x93NUMPY", npy}, {"PK\3\4", npz},   {"PK\5\6", npz},   {"\x89PNG", png}, {"\xff\xd8", jpeg},
        {"II*\0"sv, tiff},  {"MM\0*"sv, tiff}, {"II+\0"sv, tiff}, {"MM\0+"sv, tiff}};
    for (const auto& [signature, format] : signatures) {
        if (bytes.starts_with(signature)) return format;
    }
    return std::nullopt;
}

}  // namespace fragpu::formats
