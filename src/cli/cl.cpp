#include "cli/cl.hpp"

#include <string_view>

#include "support/fail.hpp"

#ifdef FRAGPU_ICD_NAME
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fragpu/opencl.hpp>

#include "support/environment.hpp"
#endif

namespace fragpu::cli {

char** command_after_cl(char** arguments) {
    const auto word = [&](int at) { return std::string_view(arguments[at] == nullptr ? "" : arguments[at]); };
    if (word(0).empty() || word(1) != "cl" || arguments[2] == nullptr) return nullptr;
    if (word(2) == "--") return arguments[3] == nullptr ? nullptr : arguments + 3;
    return word(2).starts_with('-') ? nullptr : arguments + 2;
}

#ifdef FRAGPU_ICD_NAME
namespace {

/// It is beside the program in a build folder, and among the libraries once installed.
std::filesystem::path path_of_icd() {
    const std::filesystem::path own_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const std::filesystem::path libraries = (own_folder / FRAGPU_ICD_FOLDER).lexically_normal();
    for (const std::filesystem::path& folder : {own_folder, libraries}) {
        if (exists(folder / FRAGPU_ICD_NAME)) return folder / FRAGPU_ICD_NAME;
    }
    fail(Errc::unsupported, "the OpenCL platform, " FRAGPU_ICD_NAME ", is neither in ", libraries.string(),
         " nor beside this program");
}

}  // namespace

int run_on_own_platform(char** command) {
    // ocl-icd takes a library in place of its folder of vendors. Khronos's loader finds no folder there, and
    // takes the library from the second variable.
    const std::filesystem::path icd = path_of_icd();
    ::setenv("OCL_ICD_VENDORS", icd.c_str(), 1);
    ::setenv("OCL_ICD_FILENAMES", icd.c_str(), 1);
    ::unsetenv("OCL_ICD_DEFAULT_PLATFORM");

    ::execvp(command[0], command);
    const int reason = errno;
    std::cerr << "fragpu: cannot run '" << command[0] << "': " << std::strerror(reason) << '\n';
    return reason == ENOENT ? 127 : 126;
}

/// The loader reads its folder of vendors once, so a copy with one more file need not last.
void load_own_platform_too() {
    namespace fs = std::filesystem;
    std::string folder = fs::temp_directory_path() / "fragpu-XXXXXX";
    if (::mkdtemp(folder.data()) == nullptr)
        fail(Errc::unsupported, "cannot make ", folder, ": ", std::strerror(errno));
    std::error_code none_installed;
    fs::copy(environment("OCL_ICD_VENDORS").value_or("/etc/OpenCL/vendors"), folder, none_installed);
    std::ofstream(folder + "/fragpu.icd") << path_of_icd().string() << '\n';
    ::setenv("OCL_ICD_VENDORS", (folder + '/').c_str(), 1);
    opencl::Device::devices();
    fs::remove_all(folder);
}
#else
int run_on_own_platform(char** /*command*/) {
    fail(Errc::unsupported, "this fragpu was built without its OpenCL platform, which needs Linux");
}

void load_own_platform_too() { run_on_own_platform(nullptr); }
#endif

}  // namespace fragpu::cli
