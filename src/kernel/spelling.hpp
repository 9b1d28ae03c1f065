#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "kernel/code.hpp"

namespace fragpu::kernel {

/// How a kernel's names are written in its shader, so that a name that works on one driver works on all.
class Spelling {
public:
    /// `code` must outlive this.
    explicit Spelling(const Code& code);

    /// For the name at token `at`. Throws if the word cannot stand there.
    std::string of(std::size_t at) const;

    bool is_struct(std::string_view name) const { return structs_.contains(name); }

private:
    bool is_users_function(std::size_t at) const;

    const Code& code_;
    std::set<std::string_view> structs_;
    /// Where each function is first declared, by its name and number of parameters.
    std::map<std::pair<std::string_view, std::size_t>, std::size_t> functions_;
};

}  // namespace fragpu::kernel
