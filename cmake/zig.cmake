# A toolchain that builds for any platform from any other. PINCER_TARGET is Zig's name, such as aarch64-linux-musl.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PINCER_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${PINCER_TARGET}")
if(PINCER_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_ASM_NASM_OBJECT_FORMAT win64)
  # CMake insists on a resource compiler. It is never called, since Zig compiles resources as it links.
  set(CMAKE_RC_COMPILER_INIT zig)
elseif(PINCER_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_ASM_NASM_OBJECT_FORMAT macho64)
  # Zig has the system's headers, and would be confused by an SDK's.
  set(CMAKE_OSX_SYSROOT "" CACHE PATH "")
  find_program(CMAKE_INSTALL_NAME_TOOL NAMES install_name_tool llvm-install-name-tool llvm-install-name-tool-14 REQUIRED)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_ASM_NASM_OBJECT_FORMAT elf64)
endif()

set(CMAKE_C_COMPILER zig cc -target ${PINCER_TARGET})
set(CMAKE_CXX_COMPILER zig c++ -target ${PINCER_TARGET})
set(CMAKE_ASM_COMPILER zig cc -target ${PINCER_TARGET})
foreach(language C CXX ASM)
  # Zig would add debugging information, which takes a third of its time.
  set(CMAKE_${language}_FLAGS_INIT -g0)
  # Zig has a cache of its own, and ccache cannot read its command line.
  set(CMAKE_${language}_COMPILER_LAUNCHER "" CACHE STRING "")
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "zig ar rcs <TARGET> <OBJECTS>")
endforeach()
# The first link for a target builds its runtime libraries, which takes a minute or two, and again for other flags.
# So CMake is told what the compiler is, and its trials stop short of linking.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_ID_RUN TRUE)
  set(CMAKE_${language}_COMPILER_ID Clang)
  set(CMAKE_${language}_COMPILER_VERSION 20)
  set(CMAKE_${language}_STANDARD_COMPUTED_DEFAULT 17)
  set(CMAKE_${language}_EXTENSIONS_COMPUTED_DEFAULT ON)
endforeach()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -s)
endforeach()
# Zig's linker does not know the flag that newer CMakes pass for this.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
