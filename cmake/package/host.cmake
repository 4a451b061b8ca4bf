# Each backend's file says how a user of the installed package gets the runtime:
#   find_runtime, runtime_target           code for the package's config file, and the target it makes
#   runtime_includes, runtime_definitions  what compiling against it needs, for pkg-config
#   runtime_file, runtime_name             its library, by path and as -l takes it
#   toolkit_root                           where the toolkit was when the library was built
# On the host, the library itself is the runtime.
foreach(setting find_runtime runtime_target runtime_includes runtime_definitions runtime_file runtime_name toolkit_root)
  set(${setting} "")
endforeach()
