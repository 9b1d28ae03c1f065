# What `cmake --install` delivers: the libraries, their files for CMake and pkg-config, the program, the ICD
# and the manual.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/fragpu")
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/fragpu")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

install(TARGETS fragpu EXPORT fragpu-targets)
install(EXPORT fragpu-targets NAMESPACE fragpu:: DESTINATION "${package_dir}")
install(FILES CHANGELOG.md LICENSE README.md DESTINATION "${doc_dir}")
install(DIRECTORY docs DESTINATION "${doc_dir}")

if(EMSCRIPTEN)
    install(FILES src/gl/webgl/bridge.js DESTINATION "${CMAKE_INSTALL_DATADIR}/fragpu")
else()
    # Its paths start from its own folder, so that an installation can be moved.
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}"
               OUTPUT_VARIABLE headers_from_libraries)
    if(WIN32)
        set(system_libraries "-lgdi32 -lopengl32 -luser32")
    else()
        set(system_libraries "-pthread -ldl")
    endif()
    configure_file(cmake/fragpu.pc.in fragpu.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/fragpu.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()

if(TARGET fragpu_cl)
    install(TARGETS fragpu_cl EXPORT fragpu-targets)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/khronos" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/fragpu")
endif()

set(left_out "")
if(FRAGPU_BUILD_OPENCL)
    # An export of its own, so that only a project that asks for it has to find OpenCL.
    install(TARGETS fragpu_opencl EXPORT fragpu-opencl-targets)
    install(EXPORT fragpu-opencl-targets NAMESPACE fragpu:: DESTINATION "${package_dir}")
else()
    set(left_out PATTERN opencl.hpp EXCLUDE)
endif()
install(DIRECTORY include/fragpu TYPE INCLUDE ${left_out})

if(FRAGPU_BUILD_PROGRAM)
    install(TARGETS fragpu_program)
endif()

if(FRAGPU_BUILD_ICD)
    install(TARGETS fragpu_icd LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    # The .icd file tells a loader where the library is, which only the install knows. An archive can be
    # unpacked anywhere, so its file has the bare name, for the dynamic linker to find.
    set(icd_file "${PROJECT_BINARY_DIR}/to_install/fragpu.icd")
    install(CODE "
        set(library [[$<TARGET_FILE_NAME:fragpu_icd>]])
        if(NOT CMAKE_INSTALL_PREFIX MATCHES /_CPack_Packages/)
            get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
            get_filename_component(library \"${CMAKE_INSTALL_LIBDIR}/\${library}\" ABSOLUTE BASE_DIR \"\${prefix}\")
        endif()
        file(WRITE [[${icd_file}]] \"\${library}\\n\")" ALL_COMPONENTS)
    install(FILES "${icd_file}" DESTINATION "${CMAKE_INSTALL_SYSCONFDIR}/OpenCL/vendors" COMPONENT icd_in_prefix)
    # Where the system's loader looks. It sorts GPUs first, so fragpu would become the default platform of other
    # programs. That is why this component is installed only if it is named.
    install(FILES "${icd_file}" DESTINATION /etc/OpenCL/vendors COMPONENT icd EXCLUDE_FROM_ALL)
endif()

# A program written against one release builds with every later one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/fragpu-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/fragpu-config.cmake "${PROJECT_BINARY_DIR}/fragpu-config-version.cmake"
        DESTINATION "${package_dir}")
