include("${PROJECT_SOURCE_DIR}/cmake/glad.cmake")

    add_library(
        fragpu STATIC algorithms / assign.cpp algorithms / axis_reductions.cpp algorithms /
        bin_edges.cpp algorithms / convolve.cpp algorithms / fft.cpp algorithms /
        fft_of_floats.cpp algorithms / fold.cpp algorithms / generate.cpp algorithms /
        histogram.cpp algorithms / index_check.cpp algorithms / matmul.cpp algorithms / move.cpp algorithms /
        reduce.cpp algorithms / scan.cpp algorithms / scatter.cpp algorithms / scatter_add.cpp algorithms /
        scatter_into.cpp algorithms / search.cpp algorithms / sort.cpp algorithms / sparse.cpp algorithms /
        spectra.cpp array / axes.cpp array / comparison.cpp array / formula.cpp array / fusion.cpp array /
        job.cpp array / reader.cpp array / remap.cpp array / slices.cpp array / term.cpp array /
        views.cpp compiler / analysis / cost.cpp compiler / analysis / counters.cpp compiler / analysis /
        liveness.cpp compiler / analysis / measures.cpp compiler / analysis / near_reads.cpp compiler /
        analysis / ranges.cpp compiler / analysis / reach.cpp compiler / analysis / spreads.cpp compiler /
        analysis / steps.cpp compiler / compiler.cpp compiler / glsl / printer.cpp compiler / glsl /
        runtime.cpp compiler / glsl / shader.cpp compiler / glsl / uniforms.cpp compiler / ir /
        arithmetic.cpp compiler / ir / builder.cpp compiler / ir / dump.cpp compiler / ir /
        evaluate.cpp compiler / ir / identities.cpp compiler / ir / rewriter.cpp compiler / ir /
        validate.cpp compiler / kernel / bare_expression.cpp compiler / kernel / calls.cpp compiler / kernel /
        conversions.cpp compiler / kernel / declarations.cpp compiler / kernel / expressions.cpp compiler /
        kernel / format.cpp compiler / kernel / intrinsics.cpp compiler / kernel / library.cpp compiler /
        kernel / library_text.cpp compiler / kernel / limits.cpp compiler / kernel / literals.cpp compiler /
        kernel / lone_expression.cpp compiler / kernel / module.cpp compiler / kernel / operand.cpp compiler /
        kernel / operators.cpp compiler / kernel / outline.cpp compiler / kernel / pairs.cpp compiler /
        kernel / parameters.cpp compiler / kernel / places.cpp compiler / kernel / statements.cpp compiler /
        kernel / types.cpp compiler / passes / assume_measures.cpp compiler / passes /
        break_loop_chains.cpp compiler / passes / carry_texels.cpp compiler / passes /
        check_bounds.cpp compiler / passes / collect_prints.cpp compiler / passes /
        divide_in_floats.cpp compiler / passes / drop_dead_code.cpp compiler / passes /
        fence_floats.cpp compiler / passes / fetch_elements.cpp compiler / passes /
        fuse_products.cpp compiler / passes / hide_comparisons.cpp compiler / passes /
        hide_negations.cpp compiler / passes / hide_zeros.cpp compiler / passes /
        hoist_invariants.cpp compiler / passes / inline_calls.cpp compiler / passes /
        join_lanes.cpp compiler / passes / outputs.cpp compiler / passes / propagate.cpp compiler / passes /
        reads.cpp compiler / passes / remove_jumps.cpp compiler / passes / report_faults.cpp compiler /
        passes / simplify_rows.cpp compiler / passes / spell_out_clears.cpp compiler / passes /
        spell_out_stores.cpp compiler / passes / split_index.cpp compiler / passes /
        spread_over_lanes.cpp compiler / passes / spread_over_tile.cpp compiler / passes /
        storage.cpp compiler / passes / unroll_walks.cpp compiler / schedule.cpp compiler / syntax /
        condition.cpp compiler / syntax / macros.cpp compiler / syntax / preprocessor.cpp compiler / syntax /
        source.cpp compiler / syntax / token.cpp compiler / variant.cpp core / args.cpp core /
        array.cpp core / binder.cpp core / compiled_kernel.cpp core / copy.cpp core / device.cpp core /
        download.cpp core / drawing.cpp core / failures.cpp core / fault_messages.cpp core / gpu.cpp core /
        launcher.cpp core / loop_watch.cpp core / names.cpp core / options.cpp core / printing.cpp core /
        probes.cpp core / program.cpp core / readback.cpp core / report.cpp core / run.cpp core /
        shader_cache.cpp core / shape.cpp core / shapes_check.cpp core / submit.cpp core /
        texture_copy.cpp core / tiles.cpp core / timer.cpp gl / backlog.cpp gl / capabilities.cpp gl /
        compute_engine.cpp gl / context / adopted.cpp gl / context / threads.cpp gl / driver.cpp gl /
        fence.cpp gl / fragment_engine.cpp gl / functions.cpp gl / host_modes.cpp gl / host_objects.cpp gl /
        host_settings.cpp gl / host_state.cpp gl / layout.cpp gl / objects.cpp gl / parallel_copy.cpp gl /
        pool.cpp gl / shader.cpp gl / staging_ring.cpp gl / texture.cpp gl / transfer.cpp gl /
        vertices.cpp gl / workarounds.cpp steps / function_writer.cpp steps / own_kernel.cpp steps /
        recipe.cpp steps / step.cpp support / fork.cpp support / half.cpp support / host_memory.cpp support /
        opencl_call.cpp support /
        text.cpp "${FRAGPU_GLAD_SOURCE}") add_library(fragpu::fragpu ALIAS fragpu) if (EMSCRIPTEN)
        target_sources(fragpu PRIVATE gl / context / posix / process.cpp gl / webgl / binding.cpp gl / webgl /
                       context.cpp gl / webgl / functions.cpp gl / webgl / open.cpp)
            target_compile_options(fragpu PUBLIC - fexceptions) target_link_options(
                fragpu INTERFACE - fexceptions - sMAX_WEBGL_VERSION =
                    2 - sALLOW_MEMORY_GROWTH
                    "$<BUILD_INTERFACE:--js-library=${CMAKE_CURRENT_SOURCE_DIR}/gl/webgl/bridge.js>"
                    "$<INSTALL_INTERFACE:--js-library=$<INSTALL_PREFIX>/${CMAKE_INSTALL_DATADIR}/fragpu/"
                    "bridge.js>") else() find_package(glfw3 3.3 REQUIRED) find_package(Threads REQUIRED)
                target_sources(fragpu PRIVATE gl / context / binding.cpp gl / context / glfw.cpp gl /
                               context /
                               open.cpp) if (WIN32) target_sources(fragpu PRIVATE gl / context / windows /
                                                                   hidden_window.cpp gl / context / windows /
                                                                   library.cpp gl / context / windows /
                                                                   process.cpp gl / context / windows /
                                                                   wgl.cpp)
                    target_link_libraries(fragpu PRIVATE gdi32 opengl32 user32) else() target_sources(
                        fragpu PRIVATE gl / context / posix / egl.cpp gl / context / posix / library.cpp gl /
                        context / posix /
                        process.cpp) endif() target_link_libraries(fragpu PRIVATE glfw Threads::Threads ${
                        CMAKE_DL_LIBS}) endif() fragpu_configure_target(fragpu)
                        fragpu_embed_shaders(fragpu runtime fragpu::runtime) fragpu_embed_shaders(
                            fragpu library
                                fragpu::library) fragpu_embed_shaders(fragpu algorithms fragpu::algorithms)
                            fragpu_embed_shaders(fragpu kernels fragpu::kernels) fragpu_use_glad(fragpu)
                                target_include_directories(fragpu PUBLIC
                                                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

                                    if (FRAGPU_BUILD_OPENCL) add_subdirectory(reference) endif() if (
                                        FRAGPU_BUILD_PROGRAM OR(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL))
                                        add_subdirectory(workloads)
                                            endif() if (FRAGPU_BUILD_PROGRAM) add_subdirectory(
                                                "${PROJECT_SOURCE_DIR}/benchmarks" benchmarks)
                                                add_subdirectory(formats) add_subdirectory(cli) endif()
