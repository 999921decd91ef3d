# Builds ISA-L, libjpeg-turbo and utf8proc as static libraries, for the platforms that cmake/zig.cmake serves.
# PINCER_SOURCES holds a folder of each one's source. Installing fills lib/ and include/ of CMAKE_INSTALL_PREFIX.
cmake_minimum_required(VERSION 3.19)
project(pdf_pincer_libraries LANGUAGES C)
include(ExternalProject)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_library(utf8proc STATIC "${PINCER_SOURCES}/utf8proc/utf8proc.c")
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
install(TARGETS utf8proc DESTINATION lib)
install(FILES "${PINCER_SOURCES}/utf8proc/utf8proc.h" DESTINATION include)

# ISA-L has no CMake build. Its makefiles list the common sources, and those of each processor.
set(isal "${PINCER_SOURCES}/isa-l")
function(add_isal_sources list)
  foreach(makefile igzip crc)
    file(READ "${isal}/${makefile}/Makefile.am" text)
    string(REPLACE "\\\n" " " text "${text}")
    string(REGEX MATCHALL "\n${list}[ \t]*\\+=[^\n]*" lines "${text}")
    string(REGEX MATCHALL "${makefile}/[a-z0-9_]+\\.(c|asm)" files "${lines}")
    list(TRANSFORM files PREPEND "${isal}/")
    target_sources(isal PRIVATE ${files})
  endforeach()
endfunction()
add_library(isal STATIC)
target_include_directories(isal PRIVATE "${isal}/include/" "${isal}/igzip/" "${isal}/crc/")
add_isal_sources(lsrc)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT APPLE)
  enable_language(ASM_NASM)
  add_isal_sources(lsrc_x86_64)
else()
  # Its Arm assembly needs the GNU assembler, and its x64 assembly does not name symbols as macOS does.
  add_isal_sources(lsrc_base_aliases)
endif()
install(TARGETS isal DESTINATION lib)
install(FILES "${isal}/include/crc.h" "${isal}/include/igzip_lib.h" "${isal}/include/types.h" DESTINATION include/isa-l OPTIONAL)

# libjpeg-turbo refuses to be part of another project.
set(turbojpeg "${CMAKE_BINARY_DIR}/turbojpeg")
ExternalProject_Add(libjpeg-turbo
  SOURCE_DIR "${PINCER_SOURCES}/libjpeg-turbo"
  BINARY_DIR "${turbojpeg}"
  CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" -DPINCER_TARGET=${PINCER_TARGET} -DENABLE_SHARED=OFF
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_C_VISIBILITY_PRESET=hidden -DREQUIRE_SIMD=ON
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "-DCMAKE_INSTALL_PREFIX=${turbojpeg}"
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target turbojpeg-static
  INSTALL_COMMAND "")
install(FILES "${turbojpeg}/libturbojpeg.a" DESTINATION lib)
install(FILES "${PINCER_SOURCES}/libjpeg-turbo/turbojpeg.h" DESTINATION include)
