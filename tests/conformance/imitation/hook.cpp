// The linker's --wrap sends the library's calls of dlsym and glfwGetProcAddress here.
#include "conformance/imitation/hook.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "support/environment.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void* __real_dlsym(void* library, const char* name);
extern "C" GLADapiproc __real_glfwGetProcAddress(const char* name);
// NOLINTEND(readability-identifier-naming)

namespace fragpu::imitation {
namespace {

using Finder = GLADapiproc (*)(const char*);
using ContextMaker = void* (*)(void*, void*, void*, const int*);

std::atomic<Finder> last_finder = nullptr, egl_finder = nullptr;
std::atomic<ContextMaker> egl_context_maker = nullptr;
std::mutex wrappers_mutex;

auto& wrappers() {
    static std::map<std::string, GLADapiproc (*)(GLADapiproc)> all;
    return all;
}

GLADapiproc find_with(Finder finder, const char* name) {
    last_finder = finder;
    const std::lock_guard lock(wrappers_mutex);
    const auto wrapper = wrappers().find(name);
    return wrapper != wrappers().end() ? wrapper->second(finder(name)) : finder(name);
}

GLADapiproc find_in_egl(const char* name) { return find_with(egl_finder, name); }

/// Many hosts have a compatibility profile, which fragpu never asks for.
void* make_egl_context(void* display, void* config, void* shared, const int* wanted) {
    constexpr int none = 0x3038, profile_mask = 0x30FD, compatibility_bit = 2;
    const bool compatibility = environment("FRAGPU_TEST_PROFILE") == "compatibility";
    std::vector<int> attributes;
    for (; *wanted != none; wanted += 2) {
        const bool changes = compatibility && wanted[0] == profile_mask;
        attributes.insert(attributes.end(), {wanted[0], changes ? compatibility_bit : wanted[1]});
    }
    attributes.push_back(none);
    return egl_context_maker.load()(display, config, shared, attributes.data());
}

}  // namespace

void intercept(const char* name, GLADapiproc (*wrap)(GLADapiproc)) {
    const std::lock_guard lock(wrappers_mutex);
    wrappers()[name] = wrap;
}

GLADapiproc real_function(const char* name) { return last_finder.load()(name); }

// NOLINTBEGIN(readability-identifier-naming)
extern "C" GLADapiproc __wrap_glfwGetProcAddress(const char* name) {
    return find_with(__real_glfwGetProcAddress, name);
}

extern "C" void* __wrap_dlsym(void* library, const char* name) {
    void* const found = __real_dlsym(library, name);
    if (found != nullptr && std::string_view(name) == "eglGetProcAddress") {
        egl_finder = reinterpret_cast<Finder>(found);
        return reinterpret_cast<void*>(find_in_egl);
    }
    if (found != nullptr && std::string_view(name) == "eglCreateContext") {
        egl_context_maker = reinterpret_cast<ContextMaker>(found);
        return reinterpret_cast<void*>(make_egl_context);
    }
    return found;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fragpu::imitation
