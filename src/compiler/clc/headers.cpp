#include "compiler/clc/headers.hpp"

#include <utility>

#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc {

Headers::File& Headers::find(const std::string& name, std::string_view includer, std::size_t offset) {
    if (++includes_ > limits::includes)
        source_.fail_at(Errc::limit_exceeded, offset, "files are included more than ", limits::includes,
                        " times");

    const bool is_absolute = name.find_first_of("/\\") == 0 || name.find(':') == 1;
    const std::string_view beside = includer.substr(0, includer.find_last_of("/\\") + 1);  // npos + 1 is 0.
    File* file = is_absolute ? nullptr : fetch(concat(beside, name));
    if (file == nullptr) file = fetch(name);
    for (const std::string& folder : folders_) {
        if (file != nullptr || is_absolute) break;
        file = fetch(concat(folder, folder.ends_with('/') ? "" : "/", name));
    }
    if (file == nullptr) {
        source_.fail_at(offset, "there is no file '", name, "' to include",
                        include_ ? "" : ", as the program was given no way to read files");
    }

    if (!file->is_read_once) included_tokens_ += file->tokens.size();
    if (included_tokens_ > limits::included_tokens) {
        source_.fail_at(Errc::limit_exceeded, offset, "including files takes more than ",
                        limits::included_tokens, " tokens");
    }
    return *file;
}

void Headers::read_only_once(File& file) {
    if (!std::exchange(file.is_read_once, true)) texts_read_once_.insert(file.text);
}

Headers::File* Headers::fetch(const std::string& path) {
    const auto [found, is_new] = files_.try_emplace(path);
    std::optional<File>& file = found->second;
    if (std::optional<std::string> text = is_new && include_ ? include_(path) : std::nullopt) {
        const std::size_t start = source_.add(path, *text);
        const bool is_read_once = texts_read_once_.contains(*text);
        file = File{path, std::move(*text), tokenize(source_, Dialect::c, start), is_read_once};
    }
    return file ? &*file : nullptr;
}

}  // namespace fragpu::compiler::clc
