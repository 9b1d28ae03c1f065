# Generates the GL function table with glad 2. Sets FRAGPU_GLAD_SOURCE and defines fragpu_use_glad().

find_program(FRAGPU_GLAD glad DOC "The glad 2 loader generator")
if(FRAGPU_GLAD)
    execute_process(COMMAND "${FRAGPU_GLAD}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
endif()
if(NOT glad_help MATCHES "--merge")
    unset(FRAGPU_GLAD CACHE)
    message(FATAL_ERROR "fragpu needs the program 'glad', version 2: install python3-glad (Debian 12, "
                        "Ubuntu 24.04 or later), or run 'pipx install glad2'")
endif()

# Extensions that only give a function of desktop GL another name are in src/gl/functions.cpp.
set(glad_extensions
    GL_ARB_buffer_storage
    GL_ARB_clip_control
    GL_ARB_gpu_shader_fp64
    GL_ARB_separate_shader_objects
    GL_ARB_shader_subroutine
    GL_ARB_transform_feedback2
    GL_ARB_viewport_array
    GL_EXT_color_buffer_float
    GL_EXT_window_rectangles
    GL_NV_clip_space_w_scaling
    GL_NV_viewport_swizzle
    GL_QCOM_shading_rate)
list(JOIN glad_extensions "," glad_extensions)

set(FRAGPU_GLAD_SOURCE "${PROJECT_BINARY_DIR}/glad/src/gl.c" CACHE INTERNAL "")
add_custom_command(
    OUTPUT "${FRAGPU_GLAD_SOURCE}" "${PROJECT_BINARY_DIR}/glad/include/glad/gl.h"
    COMMAND "${FRAGPU_GLAD}" --quiet --reproducible --merge --api gl:compatibility=4.6,gles2=3.2
            --extensions "${glad_extensions}" --out-path "${PROJECT_BINARY_DIR}/glad" c --mx
    COMMENT "Generating the GL loader"
    VERBATIM)

# Lets a target include <glad/gl.h>. The names are prefixed because a host's own copy of glad would
# otherwise merge with ours at link time, silently.
function(fragpu_use_glad target)
    target_include_directories(${target} SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/glad/include")
    target_compile_definitions(${target} PRIVATE GladGLContext=FragpuGladGLContext)
    foreach(loader GLContext GLContextUserPtr GLES2Context GLES2ContextUserPtr)
        target_compile_definitions(${target} PRIVATE gladLoad${loader}=fragpu_gladLoad${loader})
    endforeach()
endfunction()
