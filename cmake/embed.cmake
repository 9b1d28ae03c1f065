# Writes STEM.cpp, which holds every file in FOLDER. See fragpu_embed_shaders().
file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(cases "")
foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" text)
    # GLSL before 4.20 has no continued lines.
    string(REPLACE "\\\n" "" text "${text}")
    string(APPEND cases "    if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
endforeach()
file(WRITE "${STEM}.cpp" "#include <stdexcept>
#include <string>
#include <string_view>
namespace ${NAMESPACE} {
std::string_view shader_file(std::string_view name) {
${cases}    throw std::logic_error(\"no embedded shader is called \" + std::string(name));
}
}
")
