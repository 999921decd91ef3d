# The only list of native sources, flags and libraries. cmake-js runs it for this machine, and
# scripts/release/cross-build.ts for others. Either one says in CMAKE_JS_INC where Node's headers are.
cmake_minimum_required(VERSION 3.19)
project(pdf_pincer LANGUAGES CXX)

set(PINCER_DEPENDENCIES "${CMAKE_SOURCE_DIR}/.cache/native" CACHE PATH "Where scripts/build/native-dependencies.ts put the libraries")
set(PINCER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/Release")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/Release")
include_directories(native)
include_directories(SYSTEM "${PINCER_DEPENDENCIES}/include")
add_compile_options(-Wall -Wextra -Werror -fstack-protector-strong -ffunction-sections -fdata-sections)
# So that Arm computes what x64 does: its `char` is unsigned on Linux, and compilers fuse its multiplications and sums.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()

if(APPLE)
  set(system macos)
  # CMake writes no rpath unless it runs on a Mac.
  add_link_options(-Wl,-dead_strip -Wl,-rpath,@loader_path)
  set(origin "@loader_path")
elseif(WIN32)
  set(system windows)
  add_compile_definitions(UTF8PROC_STATIC)
  add_link_options(-Wl,--gc-sections)
else()
  set(system linux)
  set(origin "$ORIGIN")
  set(CMAKE_INSTALL_RPATH "${origin}")
  add_link_options(-Wl,--gc-sections -Wl,--as-needed -Wl,-z,relro,-z,now)
endif()

if(PINCER_SANITIZE)
  add_compile_definitions(PINCER_SANITIZED)
  add_compile_options(-fsanitize=${PINCER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${PINCER_SANITIZE})
elseif(system STREQUAL "linux" AND NOT PINCER_TARGET)
  # Also saves a worker a millisecond of its start. Zig links its C++ library this way by itself.
  add_link_options(-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
endif()

# Shared libraries are copied beside the binaries, which look for them there.
function(import_library name)
  file(GLOB library "${PINCER_DEPENDENCIES}/lib/lib${name}.*" "${PINCER_DEPENDENCIES}/lib/${name}.dll")
  if(NOT library)
    message(FATAL_ERROR "lib${name} is missing from ${PINCER_DEPENDENCIES}. Run `npm run build`, which fetches it.")
  endif()
  if(library MATCHES "\\.a$")
    add_library(${name} STATIC IMPORTED)
  else()
    add_library(${name} SHARED IMPORTED)
    file(COPY "${library}" DESTINATION "${CMAKE_BINARY_DIR}/Release")
    get_filename_component(file "${library}" NAME)
    set(library "${CMAKE_BINARY_DIR}/Release/${file}")
  endif()
  if(library MATCHES "\\.dylib$")
    # A program looks for a library where that library says it is, and PDFium says "./libpdfium.dylib". The change
    # spoils its signature. LLVM's tool signs it again by itself, and Apple's needs codesign.
    execute_process(COMMAND "${CMAKE_INSTALL_NAME_TOOL}" -id "@rpath/${file}" "${library}" COMMAND_ERROR_IS_FATAL ANY)
    if(CMAKE_HOST_APPLE)
      execute_process(COMMAND codesign --force --sign - "${library}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endif()
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${library}" IMPORTED_IMPLIB "${library}")
endfunction()
import_library(pdfium)
import_library(isal)
import_library(turbojpeg)
import_library(utf8proc)
find_package(Threads REQUIRED)

# A static library of every source in one folder of native/.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "native/${name}/*.cc")
  add_library(${name} STATIC ${sources})
endfunction()

add_folder(protocol)

add_folder(image)
target_link_libraries(image PUBLIC isal turbojpeg)

add_folder(text)
target_link_libraries(text PUBLIC utf8proc)

add_folder(layout)
target_link_libraries(layout PUBLIC text)

add_folder(analysis)
target_link_libraries(analysis PUBLIC text)

add_folder(ocr)
target_link_libraries(ocr PUBLIC analysis image layout)
# Its loops over pixels are several times slower unless they are vectorised, whatever the build's type.
target_compile_options(ocr PRIVATE -O3)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # This pass copies every sum between registers in the network's innermost loop, which costs a quarter of its speed.
  set_source_files_properties(native/ocr/network/kernels.cc PROPERTIES COMPILE_OPTIONS -fno-tree-pre)
endif()
if(NOT EXISTS "${PINCER_DEPENDENCIES}/tessdata")
  message(FATAL_ERROR "The OCR models are missing from ${PINCER_DEPENDENCIES}. Run `npm run build`, which fetches them.")
endif()
file(COPY "${PINCER_DEPENDENCIES}/tessdata" DESTINATION "${CMAKE_BINARY_DIR}")

add_folder(pdf)
target_link_libraries(pdf PUBLIC analysis image layout text pdfium)

file(GLOB platform_sources CONFIGURE_DEPENDS native/platform/${system}/*.cc)
file(GLOB posix_sources CONFIGURE_DEPENDS native/platform/posix/*.cc)
add_library(platform STATIC ${platform_sources})
target_link_libraries(platform PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(NOT WIN32)
  target_sources(platform PRIVATE ${posix_sources})
endif()
if(NOT system STREQUAL "linux")
  target_sources(platform PRIVATE native/platform/mapped_writing.cc)
endif()

file(GLOB worker_sources CONFIGURE_DEPENDS native/worker/*.cc)
add_executable(pdf-pincer-worker ${worker_sources})
target_link_libraries(pdf-pincer-worker PRIVATE ocr pdf platform protocol)
if(WIN32)
  # As deep a stack as on the other systems, and the manifest.
  target_link_options(pdf-pincer-worker PRIVATE -Wl,--stack,8388608)
  target_link_libraries(pdf-pincer-worker PRIVATE "${CMAKE_SOURCE_DIR}/native/platform/windows/worker.rc")
endif()
# Only for speed, and only fetched on Linux x64 with a conda client. The sanitizers bring their own allocator.
if(EXISTS "${PINCER_DEPENDENCIES}/lib/libjemalloc.so.2" AND NOT PINCER_SANITIZE)
  import_library(jemalloc)
  target_link_libraries(pdf-pincer-worker PRIVATE -Wl,--no-as-needed jemalloc -Wl,--as-needed)
  set_source_files_properties(native/worker/allocator.cc PROPERTIES COMPILE_DEFINITIONS PINCER_JEMALLOC)
endif()

add_folder(pool)
target_link_libraries(pool PUBLIC image platform protocol)

file(GLOB binding_sources CONFIGURE_DEPENDS native/binding/*.cc)
# Zig cannot link the bundle that a MODULE is on macOS.
add_library(pdf_pincer SHARED ${binding_sources})
set_target_properties(pdf_pincer PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(pdf_pincer SYSTEM PRIVATE ${CMAKE_JS_INC})
# A thread that is being terminated cannot take an exception, and that must not end the process.
target_compile_definitions(pdf_pincer PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_link_libraries(pdf_pincer PRIVATE pool image)
if(APPLE)
  target_link_options(pdf_pincer PRIVATE -undefined dynamic_lookup)
elseif(WIN32)
  file(STRINGS "${CMAKE_SOURCE_DIR}/node_modules/node-api-headers/def/node_api.def" imports REGEX "^(napi|node_api)_")
  list(TRANSFORM imports REPLACE "(.+)" "PINCER_IMPORT(\\1)\n")
  string(JOIN "" imports ${imports})
  file(CONFIGURE OUTPUT node_imports.inc CONTENT "${imports}")
  target_sources(pdf_pincer PRIVATE native/binding/windows/node_imports.cc)
  target_include_directories(pdf_pincer PRIVATE "${CMAKE_BINARY_DIR}")
  target_compile_definitions(pdf_pincer PRIVATE BUILDING_NODE_EXTENSION)
endif()

# With Zig, reading the standard headers is two thirds of a file's time, so they are read once.
if(PINCER_TARGET)
  set(CMAKE_CXX_COMPILE_OPTIONS_CREATE_PCH -Xclang -include -Xclang <PCH_HEADER> -x c++-header)
  file(CONFIGURE OUTPUT empty.cc CONTENT "")
  add_library(standard_headers STATIC "${CMAKE_BINARY_DIR}/empty.cc")
  target_precompile_headers(standard_headers PRIVATE <algorithm> <array> <chrono> <cmath> <functional> <map> <memory>
    <mutex> <numeric> <optional> <set> <span> <string> <thread> <unordered_map> <unordered_set> <vector>)
  foreach(target protocol image text layout analysis ocr pdf platform pool pdf-pincer-worker pdf_pincer)
    target_precompile_headers(${target} REUSE_FROM standard_headers)
  endforeach()
  # The headers were read for a library.
  target_compile_options(pdf-pincer-worker PRIVATE -fPIC)
endif()

# `npm run bench` builds this when it needs it.
add_executable(bare-pdfium EXCLUDE_FROM_ALL bench/bare-pdfium.cc)
target_link_libraries(bare-pdfium PRIVATE image platform pdfium)

# Built only when asked for by name. The fuzzers need Clang, and PINCER_SANITIZE=fuzzer-no-link,address,undefined.
add_executable(sandbox-probe EXCLUDE_FROM_ALL native/test/sandbox_probe.cc)
target_link_libraries(sandbox-probe PRIVATE platform)
add_executable(reply-fuzzer EXCLUDE_FROM_ALL native/test/reply_fuzzer.cc)
target_link_libraries(reply-fuzzer PRIVATE protocol -fsanitize=fuzzer)
file(GLOB file_sources CONFIGURE_DEPENDS native/pdf/file/*.cc)
add_executable(file-fuzzer EXCLUDE_FROM_ALL native/test/file_fuzzer.cc native/pdf/syntax.cc ${file_sources})
target_link_libraries(file-fuzzer PRIVATE isal -fsanitize=fuzzer)
file(GLOB network_sources CONFIGURE_DEPENDS native/ocr/network/*.cc)
add_executable(model-fuzzer EXCLUDE_FROM_ALL native/test/model_fuzzer.cc ${network_sources})
target_link_libraries(model-fuzzer PRIVATE utf8proc -fsanitize=fuzzer)
set_target_properties(sandbox-probe reply-fuzzer file-fuzzer model-fuzzer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test" INSTALL_RPATH "${origin}/../Release")

# native/test/layout_test.cc becomes the target layout-test, and so on. They find the libraries beside the worker.
file(GLOB unit_tests CONFIGURE_DEPENDS native/test/*_test.cc)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE "_" "-" name ${name})
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE ocr pdf pool)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test" INSTALL_RPATH "${origin}/../Release")
endforeach()
