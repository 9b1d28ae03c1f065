// `fragpu cl COMMAND...`
#pragma once

namespace fragpu::cli {

/// The COMMAND among main()'s arguments, or null if they are not of that form. Both lists end with a null.
char** command_after_cl(char** arguments);

/// Replaces this process with the command, which finds fragpu as its only OpenCL platform. If the command
/// cannot be started, says why and returns the status that a shell would. Throws if the ICD is missing.
int run_on_own_platform(char** command);

/// Has this process find fragpu's platform beside the installed ones. It must come before any call of OpenCL.
void load_own_platform_too();

}  // namespace fragpu::cli
