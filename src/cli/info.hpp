#pragma once

namespace fragpu::cli {

/// Prints the GL and OpenCL devices to standard output, or why there are none of a kind.
/// Throws, after printing, if no GL context can be opened: then no kernel can run.
void info();

}  // namespace fragpu::cli
