#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/variant.hpp"

namespace fragpu::kernel {

/// The texels that the near reads of a texel's elements come from, each fetched once.
class Prefetch {
public:
    Prefetch(const Kernel& kernel, const Variant& variant);

    void write_fetches(Listing& listing) const;

    /// Gives each near read its value for one element.
    void write_values(Listing& listing, int lane) const;

private:
    std::string value_of(const NearRead& read, int lane);

    const Kernel& kernel_;
    const Variant& variant_;
    /// The variable that holds each fetch, by its type and expression.
    std::map<std::pair<std::string_view, std::string>, std::string> fetches_;
    std::array<std::string, 4> values_;
};

}  // namespace fragpu::kernel
