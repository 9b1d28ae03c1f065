#include "icd/compile.hpp"

#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <fragpu/error.hpp>

#include "compiler/clc/front_end.hpp"
#include "compiler/clc/limits.hpp"
#include "icd/exit.hpp"
#include "icd/running.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

std::optional<std::string> file_among(const Module::Files& files, std::string_view name) {
    const auto found = files.find(name);
    if (found == files.end()) return std::nullopt;
    return found->second;
}

/// Reads no more than the front end needs to refuse a file that is too long.
std::optional<std::string> file_on_disk(std::string_view name) {
    const std::filesystem::path path(name);
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return std::nullopt;
    std::ifstream in(path, std::ios::binary);
    if (!in) return std::nullopt;
    std::string text;
    for (std::array<char, 4096> piece{}; in && text.size() <= compiler::clc::limits::source_bytes;) {
        in.read(piece.data(), piece.size());
        text.append(piece.data(), static_cast<std::size_t>(in.gcount()));
    }
    return text;
}

/// Fills in all of a Build but its options and binary.
Build compile_files(const std::vector<compiler::clc::SourceFile>& files, Binary::Kind kind) {
    using compiler::clc::Linking;
    const bool is_whole = kind == Binary::Kind::executable;
    std::shared_ptr<const compiler::clc::Unit> unit;
    try {
        call_on_compiler([&] {
            const ExitDelay delay;
            unit = compiler::clc::build(files, is_whole ? Linking::whole : Linking::partial);
        });
    } catch (const Error& error) {
        return {.status = CL_BUILD_ERROR, .log = concat(error.what(), '\n')};
    }

    Build build{.status = CL_BUILD_SUCCESS};
    for (const Function* kernel : unit->kernels) {
        if (kernel->refusal) {
            append(build.log, *kernel->refusal, '\n');
        } else {
            build.kernels.push_back(kernel);
        }
    }
    if (!is_whole) return {.status = CL_BUILD_SUCCESS, .log = build.log};
    // Most programs show the log only after a failure.
    if (build.kernels.empty() && !unit->kernels.empty()) return {.status = CL_BUILD_ERROR, .log = build.log};
    build.unit = std::move(unit);
    return build;
}

}  // namespace

Build compile_source(const std::string& text, const std::string& options, const Module::Files& headers,
                     Binary::Kind kind) {
    Module module{text, options};
    const auto include = [&](std::string_view name) {
        std::optional<std::string> file = file_among(module.included, name);
        if (!file) file = file_among(headers, name);
        if (!file) file = file_on_disk(name);
        if (file) module.included.emplace(name, *file);
        return file;
    };
    Build build = compile_files({{.text = text, .options = options, .include = include}}, kind);
    if (build.status == CL_BUILD_SUCCESS) build.binary = Binary{kind, {std::move(module)}};
    return build;
}

Build compile_binary(Binary binary) {
    std::vector<compiler::clc::SourceFile> files;
    for (const Module& module : binary.modules) {
        const auto include = [&module](std::string_view name) { return file_among(module.included, name); };
        files.push_back({.text = module.text, .options = module.options, .include = include});
        if (binary.modules.size() > 1) files.back().name = concat("source ", files.size());
    }
    Build build = compile_files(files, binary.kind);
    if (build.status == CL_BUILD_SUCCESS) build.binary = std::move(binary);
    return build;
}

}  // namespace fragpu::icd
