// An import library would tie the addon to a program named node.exe, and fail in Electron or a single-file application.
// So the pointers through which Node-API is called are filled in here, from whichever program loads the addon.
#include "platform/windows/win32.h"

#define PINCER_IMPORT(name)                                                \
  extern "C" {                                                             \
  FARPROC __imp_##name = GetProcAddress(GetModuleHandleW(nullptr), #name); \
  }
// CMake writes this list, from the one in Node's headers.
#include "node_imports.inc"
