# The only list of native sources, flags and libraries. cmake-js runs it, and supplies the CMAKE_JS_ variables.
cmake_minimum_required(VERSION 3.18)
project(pdf_pincer LANGUAGES CXX)

set(PINCER_DEPENDENCIES "${CMAKE_SOURCE_DIR}/.cache/native" CACHE PATH "Where scripts/native-dependencies.ts put the libraries")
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

if(APPLE)
  set(CMAKE_INSTALL_RPATH "@loader_path")
else()
  set(CMAKE_INSTALL_RPATH "$ORIGIN")
  add_link_options(-Wl,--gc-sections -Wl,--as-needed -Wl,-z,relro,-z,now)
endif()

if(PINCER_SANITIZE)
  add_compile_definitions(PINCER_SANITIZED)
  add_compile_options(-fsanitize=${PINCER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${PINCER_SANITIZE})
elseif(NOT APPLE)
  # Also saves a worker a millisecond of its start.
  add_link_options(-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
endif()

# The libraries are copied beside the binaries, which makes build/Release complete by itself.
function(import_library name)
  file(GLOB library "${PINCER_DEPENDENCIES}/lib/lib${name}.*")
  if(NOT library)
    message(FATAL_ERROR "lib${name} is missing from ${PINCER_DEPENDENCIES}. Run `npm run build`, which fetches it.")
  endif()
  file(COPY "${library}" DESTINATION "${CMAKE_BINARY_DIR}/Release")
  add_library(${name} SHARED IMPORTED)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${library}")
endfunction()
import_library(pdfium)
import_library(isal)
find_package(Threads REQUIRED)

add_library(protocol STATIC
  native/protocol/channel.cc
  native/protocol/descriptor.cc
  native/protocol/reply_reader.cc
  native/protocol/shared_memory.cc)

add_library(image STATIC
  native/image/channels.cc
  native/image/inflated_rows.cc
  native/image/ink.cc
  native/image/png.cc
  native/image/resample.cc)
target_link_libraries(image PUBLIC isal)

add_library(text STATIC
  native/text/coverage.cc
  native/text/glyph.cc
  native/text/nearby_text.cc
  native/text/overprint.cc
  native/text/right_to_left.cc
  native/text/stand_in_font.cc)

add_library(layout STATIC
  native/layout/aligned_tables.cc
  native/layout/code.cc
  native/layout/columns.cc
  native/layout/drawing_order.cc
  native/layout/figures.cc
  native/layout/footnotes.cc
  native/layout/layout.cc
  native/layout/lines.cc
  native/layout/links.cc
  native/layout/paragraphs.cc
  native/layout/ruled_tables.cc
  native/layout/rules.cc
  native/layout/table.cc
  native/layout/table_columns.cc
  native/layout/table_rows.cc
  native/layout/text_builder.cc
  native/layout/words.cc)

add_library(pdf STATIC
  native/pdf/annotations.cc
  native/pdf/canvas.cc
  native/pdf/document.cc
  native/pdf/drawing.cc
  native/pdf/faces.cc
  native/pdf/hidden_text.cc
  native/pdf/library.cc
  native/pdf/page_layout.cc
  native/pdf/page_objects.cc
  native/pdf/page_painter.cc
  native/pdf/page_reader.cc
  native/pdf/picture.cc
  native/pdf/scene.cc
  native/pdf/stream_index.cc
  native/pdf/structure_tree.cc
  native/pdf/survey.cc
  native/pdf/syntax.cc
  native/pdf/text_page.cc
  native/pdf/transfer_functions.cc)
target_link_libraries(pdf PUBLIC image layout text pdfium)

add_library(sandbox STATIC native/worker/sandbox.cc)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(sandbox PRIVATE native/worker/landlock.cc native/worker/seccomp.cc)
endif()

add_executable(pdf-pincer-worker
  native/worker/allocator.cc
  native/worker/json_writer.cc
  native/worker/layout_reply.cc
  native/worker/main.cc
  native/worker/render_task.cc
  native/worker/tasks.cc)
target_link_libraries(pdf-pincer-worker PRIVATE pdf protocol sandbox)
# Only for speed, and only fetched on Linux x64 with a conda client. The sanitizers bring their own allocator.
if(EXISTS "${PINCER_DEPENDENCIES}/lib/libjemalloc.so.2" AND NOT PINCER_SANITIZE)
  import_library(jemalloc)
  target_link_libraries(pdf-pincer-worker PRIVATE -Wl,--no-as-needed jemalloc -Wl,--as-needed)
  set_source_files_properties(native/worker/allocator.cc PROPERTIES COMPILE_DEFINITIONS PINCER_JEMALLOC)
endif()

add_library(pool STATIC
  native/pool/document_bytes.cc
  native/pool/pool.cc
  native/pool/process_memory.cc
  native/pool/scheduler.cc
  native/pool/supervisor.cc
  native/pool/worker_process.cc)
target_link_libraries(pool PUBLIC image protocol Threads::Threads)

add_library(pdf_pincer MODULE
  native/binding/addon.cc
  native/binding/completions.cc
  native/binding/jobs.cc
  native/binding/png.cc
  native/binding/pools.cc)
set_target_properties(pdf_pincer PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(pdf_pincer SYSTEM PRIVATE ${CMAKE_JS_INC})
# A thread that is being terminated cannot take an exception, and that must not end the process.
target_compile_definitions(pdf_pincer PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_link_libraries(pdf_pincer PRIVATE pool image)
if(APPLE)
  target_link_options(pdf_pincer PRIVATE -undefined dynamic_lookup)
else()
  # Node unloads an addon with the thread that loaded it, while the pool may still serve others.
  target_link_options(pdf_pincer PRIVATE -Wl,-z,nodelete)
endif()

# `npm run bench` builds this when it needs it.
add_executable(bare-pdfium EXCLUDE_FROM_ALL scripts/bench/bare-pdfium.cc)
target_link_libraries(bare-pdfium PRIVATE image pdfium)

# Built only when asked for by name. The fuzzer needs Clang, and PINCER_SANITIZE=fuzzer-no-link,address,undefined.
add_executable(sandbox-probe EXCLUDE_FROM_ALL native/test/sandbox_probe.cc)
target_link_libraries(sandbox-probe PRIVATE sandbox)
add_executable(reply-fuzzer EXCLUDE_FROM_ALL native/test/reply_fuzzer.cc)
target_link_libraries(reply-fuzzer PRIVATE protocol -fsanitize=fuzzer)
add_executable(layout-test EXCLUDE_FROM_ALL native/test/layout_test.cc)
target_link_libraries(layout-test PRIVATE layout text)
set_target_properties(sandbox-probe reply-fuzzer layout-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test")
