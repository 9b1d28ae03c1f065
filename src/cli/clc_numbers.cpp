#include "cli/clc_numbers.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>

#include "clc/parameters.hpp"
#include "cli/argument.hpp"
#include "formats/npy.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using compiler::clc::Record;

/// Records can share members, so each is looked at once.
std::optional<ElementType> scalar_throughout(const ClcType& type,
                                             std::map<const Record*, std::optional<ElementType>>& known) {
    if (type.kind == ClcType::Kind::nothing) return std::nullopt;
    if (type.is_array()) return scalar_throughout(*type.element, known);
    if (!type.is_record()) return clc::component_of(type);
    const auto [found, is_new] = known.try_emplace(type.record);
    const std::vector<Record::Member>& members = type.record->members;
    if (is_new && !members.empty()) {
        const std::optional<ElementType> first = scalar_throughout(members[0].type, known);
        const auto is_alike = [&](const Record::Member& each) {
            return scalar_throughout(each.type, known) == first;
        };
        if (std::ranges::all_of(members, is_alike)) found->second = first;
    }
    return found->second;
}

/// As C spells it, with or without the `f` of a float; or `true` or `false`. Too large a one is infinite, and
/// sets errno.
template <class Real>
std::optional<Real> real_in(const std::string& text) {
    if (text == "true" || text == "false") return Real(text == "true" ? 1 : 0);
    char* end = nullptr;
    errno = 0;
    Real value = 0;
    if constexpr (std::is_same_v<Real, float>) {
        value = std::strtof(text.c_str(), &end);  // Through a double it would be rounded twice.
    } else {
        value = std::strtod(text.c_str(), &end);
    }
    const std::string_view rest = end;
    const bool has_suffix = rest == "f" && end != text.c_str() && (is_digit(end[-1]) || end[-1] == '.');
    return !text.empty() && (rest.empty() || has_suffix) ? std::optional(value) : std::nullopt;
}

template <class T>
std::optional<T> integer_in(std::string_view text, double nearest) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    if (is_hex) text.remove_prefix(2);
    std::uint64_t magnitude = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), magnitude, is_hex ? 16 : 10);
    if (error != std::errc() || end != text.data() + text.size()) {
        // Such as 1e6, which is exact only while a double holds every integer.
        return std::abs(nearest) < 0x1p53 && fits<T>(nearest) ? std::optional(static_cast<T>(nearest))
                                                              : std::nullopt;
    }
    const auto least = static_cast<std::uint64_t>(+std::numeric_limits<T>::min());
    if (is_negative ? magnitude > 0 - least : !fits<T>(magnitude)) return std::nullopt;
    return static_cast<T>(is_negative ? 0 - magnitude : magnitude);
}

template <class T>
T number_as(const std::string& text) {
    const auto nearest = real_in<std::conditional_t<std::is_same_v<T, float>, float, double>>(text);
    if (!nearest) fail(Errc::bad_argument, "'", text, "' is not a number");
    if constexpr (std::is_integral_v<T>) {
        if (const std::optional<T> integer = integer_in<T>(text, *nearest)) return *integer;
    } else if (!(errno == ERANGE && std::isinf(*nearest)) && fits<T>(*nearest)) {
        return static_cast<T>(*nearest);
    }
    fail(Errc::type_mismatch, text, " does not fit in ", to_string(element_traits<T>::type));
}

}  // namespace

std::optional<ElementType> only_scalar_in(const ClcType& type) {
    std::map<const Record*, std::optional<ElementType>> known;
    return scalar_throughout(type, known);
}

bool is_written_as_number(const std::string& text) { return real_in<double>(text).has_value(); }

Values numbers_as(ElementType scalar, const std::vector<std::string>& texts) {
    Values values = no_values(scalar);
    std::visit(
        [&]<class T>(std::vector<T>& numbers) {
            for (const std::string& text : texts) numbers.push_back(number_as<T>(text));
        },
        values);
    return values;
}

clc::ValueBytes value_from(const ClcType& type, std::string_view list) {
    const std::vector<clc::Parameter::Scalar> places = clc::scalars_in(type);
    std::vector<std::string> texts = split(list, ",");
    if (type.is_vector() && texts.size() == 1) texts.resize(places.size(), std::string(texts[0]));
    if (texts.size() != places.size())
        fail(Errc::bad_argument, "it takes ", count_of(places.size(), "number", "numbers"), ", not ",
             texts.size());

    clc::ValueBytes bytes(size_of(type));
    for (std::size_t at = 0; at < places.size(); ++at) {
        const HostArray number{{}, numbers_as(places[at].type, {texts[at]})};
        const std::string_view bits = formats::npy_body_of(number);
        std::memcpy(&bytes[places[at].offset], bits.data(), bits.size());
    }
    return bytes;
}

}  // namespace fragpu::cli
