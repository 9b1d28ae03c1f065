#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc {

/// The files that one source includes. Each is fetched and split into tokens once.
class Headers {
public:
    struct File {
        std::string path;
        std::string text;
        Tokens tokens{};
        bool is_read_once = false;
    };

    Headers(Source& source, const Include& include, const std::vector<std::string>& folders)
        : source_(source), include_(include), folders_(folders) {}

    /// Looks beside the file at `includer` if that is not empty, then for the name as it is, and then in each
    /// folder. Throws at `offset` if there is no such file, or past the limits on including.
    File& find(const std::string& name, std::string_view includer, std::size_t offset);

    /// For `#pragma once`. One file can have several paths, so it is known by its text.
    void read_only_once(File& file);

private:
    File* fetch(const std::string& path);

    Source& source_;
    const Include& include_;
    const std::vector<std::string>& folders_;
    std::map<std::string, std::optional<File>> files_;
    std::set<std::string_view> texts_read_once_;
    std::size_t includes_ = 0;
    std::size_t included_tokens_ = 0;
};

}  // namespace fragpu::compiler::clc
