// `fragpu cl COMMAND...`
#pragma once

namespace fragpu::cli {

/// The COMMAND among main()'s arguments, or null if they are not of that form. Both lists end with a null.
char** command_after_cl(char** arguments);

/// Replaces this process with the command, which finds fragpu as its only OpenCL platform. If the command
/// cannot be started, says why and returns the status that a shell would. Throws if the ICD is missing.
int run_on_own_platform(char** command);

}  // namespace fragpu::cli
