# Writes STEM.cpp, which holds every file in FOLDER. See fragpu_embed_shaders().
file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" text)
    # GLSL before 4.20 has no continued lines.
    string(REPLACE "\\\n" "" text "${text}")
    # MSVC takes 16,380 bytes in one literal, and 65,535 in literals that are joined. Each line gets its own.
    string(LENGTH "${text}" length)
    if(length GREATER 65000)
        message(FATAL_ERROR "${FOLDER}/${name} is longer than a string can be in MSVC; split it")
    endif()
    string(REPLACE "\n" "\n)embedded\" R\"embedded(" text "${text}")
    string(APPEND cases "    if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
endforeach()
list(JOIN names "\", \"" listed)
file(WRITE "${STEM}.cpp" "#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
namespace ${NAMESPACE} {
std::vector<std::string_view> shader_names() { return {\"${listed}\"}; }
std::string_view shader_file(std::string_view name) {
${cases}    throw std::logic_error(\"no embedded shader is called \" + std::string(name));
}
}
")
