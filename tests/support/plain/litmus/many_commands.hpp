// The plain twin of many_commands.
#pragma once

namespace litmus {

inline int many_commands() { return 1280; }

}  // namespace litmus
