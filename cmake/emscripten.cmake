# The toolchain of the preset `web`: that of whichever Emscripten is on the PATH.
find_program(FRAGPU_EM_CONFIG em-config)
if(NOT FRAGPU_EM_CONFIG)
    message(FATAL_ERROR "Building for the browser needs Emscripten: install the package emscripten")
endif()
execute_process(COMMAND "${FRAGPU_EM_CONFIG}" EMSCRIPTEN_ROOT
                OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
