// The files of shaders/library, cut into declarations.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

struct LibraryText {
    Source source;
    Tokens tokens{};
    std::map<std::string, std::vector<TokenSpan>> functions{};
    std::map<std::string, TokenSpan> constants{};
};

/// It is read once, and never changes.
const LibraryText& library_text();

/// A function once for each meaning of the generic types in its header, such as `real` and `realN`.
std::vector<Tokens> instances_of(TokenSpan function);

}  // namespace fragpu::compiler
