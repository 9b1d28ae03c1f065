#include "glslang.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/text.hpp"

namespace fragpu::compiler {

std::vector<std::string> glslang_errors(const std::vector<Shader>& shaders) {
    std::string name = std::filesystem::temp_directory_path() / "fragpu-glslang-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    const std::filesystem::path folder = name;
    for (std::size_t at = 0; at < shaders.size(); ++at)
        std::ofstream(folder / concat('s', at, '.', shaders[at].stage)) << shaders[at].text;
    const int status = std::system(concat("cd '", name, "' && '" FRAGPU_GLSLANG "' s* >log").c_str());

    // The log has a file's name, and then its messages.
    std::vector<std::string> errors(shaders.size());
    std::size_t current = 0;
    std::ifstream log(folder / "log");
    for (std::string line; std::getline(log, line);) {
        if (line.starts_with('s')) current = std::stoul(line.substr(1));
        if (line.starts_with("ERROR")) append(errors.at(current), line, '\n');
    }
    std::filesystem::remove_all(folder);
    if (status != 0 && join(errors, "").empty())
        throw std::runtime_error("glslang failed, and named no error");
    return errors;
}

}  // namespace fragpu::compiler
