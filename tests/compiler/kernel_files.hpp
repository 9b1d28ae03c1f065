// Kernels in files whose first line gives their parameters.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "compile.hpp"

namespace fragpu::compiler {

inline std::string text_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

inline std::vector<std::filesystem::path> kernels_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".glsl") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// Each number of a const parameter is 3.
inline Compiled compile_file(const std::filesystem::path& file, const Target& target) {
    const std::string source = text_of(file);
    const std::size_t start = source.find(':') + 1;
    const std::string parameters = source.substr(start, source.find('\n') - start);
    return {parameters, source, {target, {.name = file.filename()}, Constants(16, std::vector(16, 3.0))}};
}

}  // namespace fragpu::compiler
