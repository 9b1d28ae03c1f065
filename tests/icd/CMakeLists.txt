# fragpu's OpenCL platform, through the system's loader.

find_package(OpenCL 1.2 REQUIRED)
include(sources.cmake)
fragpu_test_program(icd_tests SOURCES ${icd_sources} process_test.cpp LIBRARIES OpenCL::OpenCL)
target_include_directories(icd_tests SYSTEM PRIVATE "${FRAGPU_OPENCL_H_DIR}")
add_dependencies(icd_tests fragpu_icd)

# This one has the platform's code in it, and no loader.
fragpu_test_program(icd_stream_tests SOURCES stream_test.cpp $<TARGET_OBJECTS:fragpu_icd> LIBRARIES fragpu)
target_include_directories(icd_stream_tests SYSTEM PRIVATE "${FRAGPU_OPENCL_H_DIR}")
fragpu_use_glad(icd_stream_tests)
add_dependencies(icd_stream_tests fragpu_icd)

set(on_fragpu env "OCL_ICD_VENDORS=$<TARGET_FILE:fragpu_icd>" "OCL_ICD_FILENAMES=$<TARGET_FILE:fragpu_icd>")
set(es30 FRAGPU_API=gles FRAGPU_ENGINE=fragment FRAGPU_BASELINE=1 MESA_GLES_VERSION_OVERRIDE=3.0)

add_test(NAME icd.api COMMAND ${on_fragpu} ${es30} $<TARGET_FILE:icd_tests>)
add_test(NAME icd.tiny_textures
         COMMAND ${on_fragpu} FRAGPU_MAX_TEXTURE_SIZE=16 $<TARGET_FILE:icd_tests> --gtest_filter=Buffers.*)
add_test(NAME icd.storage_buffers
         COMMAND ${on_fragpu} FRAGPU_ENGINE=compute FRAGPU_PLAN=inverted $<TARGET_FILE:icd_tests> --gtest_filter=Buffers.*)
add_test(NAME icd.direct
         COMMAND ${on_fragpu} FRAGPU_ENGINE=compute FRAGPU_PLAN=direct $<TARGET_FILE:icd_tests> --gtest_filter=Faults.*)
add_test(NAME icd.device_clock COMMAND ${on_fragpu} $<TARGET_FILE:icd_tests> --gtest_filter=Events.*:*Faults.*)
add_test(NAME icd.stream COMMAND icd_stream_tests)
add_test(NAME icd.stream_direct COMMAND env FRAGPU_PLAN=direct FRAGPU_WORKAROUNDS=fence_for_finish
                                    $<TARGET_FILE:icd_stream_tests>)
add_test(NAME icd.command
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command.sh"
                 $<TARGET_FILE:fragpu_program> "${CMAKE_NM}" $<TARGET_FILE:fragpu_icd>)

# scripts/test-piglit runs them all.
add_test(NAME icd.piglit
         COMMAND ${on_fragpu} ${es30} "${FRAGPU_NUMPY_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/piglit.py"
                 --known "${CMAKE_CURRENT_SOURCE_DIR}/piglit_failures.txt" --sample 12 --seed 0)
set_tests_properties(icd.piglit PROPERTIES COST 30)
